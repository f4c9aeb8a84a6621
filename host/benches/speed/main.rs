//! `cargo bench [-- TABLE...]` prints the tables of `docs/performance.md`.

mod class;
mod portable;
mod process;

use std::env;
use std::sync::Mutex;

use decifra_core::Decoder;
use decifra_core::vm::{Fenwick, Vm};
use decifra_tests::SAMPLES;
use decifra_tests::workloads::{WORKLOADS, messages_of, repeated, workload};
use process::{DECIFRA, Input, YARDSTICK, build_yardstick, head, medians, seconds};

fn main() {
    let asked: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    build_yardstick();
    let tables: [(&str, fn()); 8] = [
        ("yardstick", yardstick),
        ("portable", portable::table),
        ("start", start),
        ("cliffs", cliffs),
        ("scale", scale),
        ("radix", radix),
        ("trace", trace),
        ("class", class::table),
    ];
    for (name, table) in tables {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("\n{name}\n");
            table();
        }
    }
}

fn format_of(workload: &str) -> &str {
    workload.split('-').next().unwrap()
}

fn yardstick() {
    head(&["workload", "MB", "read, ms", "yardstick, ms", "decifra, ms", "ratio", "peak MiB"]);
    let ratios = WORKLOADS.map(|name| {
        let (input, format) = (Input::new(workload(name, 1)), format_of(name));
        assert!(input.output(YARDSTICK, format) == input.output(DECIFRA, format), "{name}: the outputs differ");
        let [read, theirs, ours, ratio] = medians(15, || {
            let [read, theirs, ours] = [(YARDSTICK, "read"), (YARDSTICK, format), (DECIFRA, format)]
                .map(|(program, format)| 1e3 * input.seconds(program, format));
            [read, theirs, ours, ours / theirs]
        });
        let (size, peak) = (input.bytes.len() as f64 / 1e6, input.peak_mib(format));
        println!("| `{name}` | {size:.0} | {read:.1} | {theirs:.1} | {ours:.1} | {ratio:.2} | {peak:.1} |");
        ratio
    });
    println!(
        "\ngeometric mean {:.2}",
        ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
    );
}

fn start() {
    head(&["example", "yardstick, ms", "decifra, ms", "ratio"]);
    for (_, format, text, _) in [SAMPLES[0], SAMPLES[2], SAMPLES[3]] {
        let input = Input::new(text.into());
        let [theirs, ours, ratio] = medians(301, || {
            let [theirs, ours] =
                [YARDSTICK, DECIFRA].map(|program| 1e3 * input.seconds(program, format));
            [theirs, ours, ours / theirs]
        });
        println!("| `{format}` | {theirs:.2} | {ours:.2} | {ratio:.2} |");
    }
}

/// Input that the workloads lack, as its time per byte over that of the nearest workload.
fn cliffs() {
    type Variant<'a> = (&'a str, &'a dyn Fn(&str) -> Vec<u8>);
    let row = |name: &str, variants: &[Variant]| {
        let (base, format) = (Input::new(workload(name, 1)), format_of(name));
        let per_byte = |input: &Input, seconds: f64| seconds / input.bytes.len() as f64;
        for (what, make) in variants {
            let input = Input::new(make(str::from_utf8(&base.bytes).unwrap()));
            let time = || {
                if *what == "a pipe" {
                    input.piped_seconds(format)
                } else {
                    input.seconds(DECIFRA, format)
                }
            };
            let [ratio] = medians(7, || {
                [per_byte(&input, time()) / per_byte(&base, base.seconds(DECIFRA, format))]
            });
            println!("| {what} | `{name}` | {ratio:.2} |");
        }
    };
    let replace = |from: &'static str, to: &'static str| {
        move |text: &str| text.replace(from, to).into_bytes()
    };
    let (crlf, pipe): (Variant, Variant) =
        (("CRLF", &replace("\n", "\r\n")), ("a pipe", &|text| text.into()));
    let utf16: Variant = ("UTF-16", &|text| {
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    });

    head(&["input", "nearest workload", "time per byte"]);
    row(
        "vm-small",
        &[
            crlf,
            ("messages of 10 words", &|_| messages_of(10)),
            ("of 1,000", &|_| messages_of(1000)),
        ],
    );
    row(
        "vm-mixed",
        &[
            ("of 10,000", &|_| messages_of(10_000)),
            ("of 50,000", &|_| messages_of(50_000)),
            ("of 1,000,000", &|_| messages_of(1_000_000)),
            ("PRINTs of the widest nodes", &|_| repeated("42 999935", 1_999_999)),
            ("a word on each line", &replace(" ", "\n")),
            ("the same, with CRLF", &replace(" ", "\r\n")),
            ("no-break spaces", &replace(" ", "\u{a0}")),
            ("opcodes with a sign and 8 digits", &replace(" 42 ", " +00000042 ")),
            utf16,
            pipe,
        ],
    );
    row(
        "vm-adds",
        &[("the shortest messages that wipe the tree", &|_| repeated("18 1 1 1", 8192))],
    );
    row("vm-noise", &[("a word on each line", &replace(" ", "\n"))]);
    row("plang-long", &[("bare spaces", &replace("p ", " ")), pipe]);
    row(
        "plang-short",
        &[
            crlf,
            ("CR", &replace("\n", "\r")),
            ("CR NUL", &replace("\n", "\r\0")),
            ("only NUL", &|text| vec![0; text.len()]),
            ("bare spaces", &replace("p ", " ")),
            ("only blank lines", &|text| vec![b'\n'; text.len()]),
            ("accents", &replace("pa", "pã")),
            utf16,
        ],
    );
    row("cube-numbers", &[crlf]);
    row("cube-coordinates", &[crlf, ("commas", &replace(" ", ","))]);
}

fn scale() {
    head(&["workload, ten times as large", "time per byte", "peak MiB"]);
    for name in WORKLOADS {
        let (format, [one, ten]) =
            (format_of(name), [1, 10].map(|scale| Input::new(workload(name, scale))));
        let [ratio] =
            medians(5, || [ten.seconds(DECIFRA, format) / one.seconds(DECIFRA, format) / 10.0]);
        println!("| `{name}` | {ratio:.2} | {:.1} |", ten.peak_mib(format));
    }
}

fn trace() {
    head(&["workload", "`trace`, as a multiple of decoding"]);
    for name in WORKLOADS.into_iter().filter(|name| format_of(name) == "vm") {
        let input = Input::new(workload(name, 1));
        let [ratio] =
            medians(5, || [input.seconds(DECIFRA, "trace") / input.seconds(DECIFRA, "vm")]);
        println!("| `{name}` | {ratio:.1} |");
    }
}

/// The decoder alone on trees of several radices, each also on PRINTs of its own widest node.
fn radix() {
    let inputs = ["vm-mixed", "vm-adds", "vm-prints", "vm-small"].map(|name| workload(name, 1));
    fn decode(decoder: &mut dyn Decoder, input: &[u8]) -> f64 {
        let mut room = vec![0; input.len()];
        1e3 * seconds(|| assert_eq!(decoder.decode(input, &mut room).read, input.len()))
    }
    macro_rules! trees {
        ($(($radix:literal, $widest:literal)),*) => {[$({
            static TREE: Mutex<Fenwick<$radix>> = Mutex::new(Fenwick::new());
            let run: fn(&[u8]) -> f64 = |input: &[u8]| decode(&mut Vm::new(&mut *TREE.lock().unwrap()), input);
            ($radix, repeated(concat!("42 ", $widest), 1_999_999), run)
        }),*]};
    }
    let trees = trees![
        (1008, 999935),
        (2, 524287),
        (16, 983039),
        (100, 999999),
        (128, 999423),
        (1024, 999423)
    ];

    head(&["radix", "`vm-mixed`", "`vm-adds`", "`vm-prints`", "`vm-small`", "widest node"]);
    let (_, default_widest, default) = &trees[0];
    for (radix, widest, run) in &trees[1..] {
        let pairs = inputs.iter().map(|input| (input, input)).chain([(widest, default_widest)]);
        let ratios = pairs
            .map(|(own, other)| format!("{:.2}", medians(7, || [run(own) / default(other)])[0]));
        println!("| {radix} | {} |", ratios.collect::<Vec<_>>().join(" | "));
    }
}
