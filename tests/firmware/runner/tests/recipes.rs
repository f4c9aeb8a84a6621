//! Follows the guide's recipes for C, and builds the core in projects and for chips of other kinds.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Output};

use decifra_tests::jobs::{outcome_of, reply};
use decifra_tests::{Format, Machine, SAMPLES, reference};
use runner::build_command;
use runner::guide::{Chip, block, chips};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");

/// Runs a shell script in a folder that has the project as `decifra`, and the page's files.
fn follow(script: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    symlink(ROOT, folder.path().join("decifra")).unwrap();
    for (name, language) in [("serve.c", "c"), ("CMakeLists.txt", "cmake")] {
        fs::write(folder.path().join(name), block(language, "")).unwrap();
    }
    // Our `cargo` stands in for the lines that add a target, and it builds in `chips`.
    let script = format!(
        r#"ours='{ROOT}/tests/firmware'
        cargo() {{ "$ours/cargo" --quiet "$@"; }}
        configure() {{
            cmake -B build -DCMAKE_SYSTEM_NAME=Generic \
                -DDECIFRA_CARGO="$ours/cargo" -DDECIFRA_TARGET_DIR="$ours/target/chips" "$@"
        }}
        cp "$ours/probes/c/idle.c" main.c
        {script}"#
    );
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script]).current_dir(&folder).env_remove("RUSTFLAGS").output().unwrap()
}

/// Returns all that the script printed.
#[track_caller]
fn succeeds(script: &str) -> String {
    let Output { status, stdout, stderr } = follow(script);
    let printed = String::from_utf8_lossy(&[stdout, stderr].concat()).into_owned();
    assert!(status.success(), "{script}\n{printed}");
    printed
}

/// Builds the guide's `serve.c` for an ATmega328P.
const BUILD_FOR_UNO: &str = r#"cp "$ours/probes/c/uno.c" main.c
    sed -i 's/thumbv7em-none-eabihf/avr-none/' CMakeLists.txt
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core RUSTFLAGS=-Ctarget-cpu=atmega328p
    {
        configure -DCMAKE_C_COMPILER=avr-gcc -DCMAKE_C_FLAGS='-mmcu=atmega328p -Os' &&
            cmake --build build
    } >log 2>&1 || ! cat log"#;

#[test]
fn a_forgotten_bound_on_the_memory_is_named() {
    let function =
        "fn f<M>(mut vm: decifra_core::vm::Vm<M>) { use decifra_core::Decoder; vm.reset() }";
    let ran = follow(&format!(
        "cargo new --lib chip && cd chip && cargo add decifra-core --path ../decifra/core
        echo '{function}' >src/lib.rs && cargo check"
    ));
    let errors = String::from_utf8_lossy(&ran.stderr);
    assert!(errors.contains("M: Memory") && !errors.contains("Print"), "{errors}");
}

/// A good job, and jobs that are empty, cut, faulty and too large for a memory, each followed by
/// a good one.
fn troubled_jobs(entries: usize) -> Vec<Vec<u8>> {
    let adds: String = (0..=entries).map(|cell| format!("18 {cell} 999999 1 ")).collect();
    let too_large = format!("{} 42 1 {adds}0 0", 4 * entries + 7);
    let good = "7 18 1 1 1 42 1 0 0";
    let troubled = ["", "7 18 1", "7", "5 42 1 9 1 0 0", &too_large];
    troubled.into_iter().flat_map(|job| [job, good]).map(Vec::from).collect()
}

/// What a server whose memory has this many `entries` sends for the `jobs`.
fn replies(jobs: &[Vec<u8>], entries: usize) -> String {
    let replies = jobs.iter().flat_map(|job| {
        let limited = reference(Format::Vm(Machine::Limited(entries)), job);
        let outcome =
            if limited.ending == "MemoryFull" { limited } else { reference(Format::Auto, job) };
        reply(job, &outcome.output, outcome_of(&outcome.ending))
    });
    String::from_utf8(replies.collect()).unwrap()
}

#[test]
fn the_c_listing_passes_the_test_from_the_pc() {
    let page = include_str!("../../../../docs/send.md");
    let commands = page.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    let printed = succeeds(&format!(
        r#"{BUILD_FOR_UNO}
        timeout 300 qemu-system-avr -machine uno -bios build/firmware -display none -serial pty \
            >emulator 2>&1 </dev/null &
        trap "kill $!" EXIT
        until port=$(grep -o '/dev/pts/[0-9]*' emulator); do kill -0 $!; sleep 0.1; done
        decifra() {{ '{}' "$@"; }}
        {}"#,
        build_command().unwrap().display(),
        commands.replace("/dev/ttyACM0", "$port")
    ));
    assert!(printed.ends_with("decifra: 80 of 80 right\n"), "{printed}");
}

#[test]
fn the_c_listing_reports_lost_bytes() {
    let printed = succeeds(
        r#"(cd decifra && command cargo build --quiet --release -p decifra-ffi)
        cc -Wall -Wextra -Werror -Idecifra/core/ffi/include "$ours/probes/c/stdio.c" serve.c \
            decifra/target/release/libdecifra_ffi.a -o serve
        printf 'pB\376pv\032pn\032' | ./serve"#,
    );
    assert_eq!(
        printed.as_bytes(),
        [reply(b"pBpv", b"O", "lost"), reply(b"pn", b"a\n", "ok")].concat()
    );
}

#[test]
fn each_processor_links_without_a_warning_by_both_recipes() {
    assert!(chips().len() >= 7);
    for Chip { compiler, flags, target } in chips() {
        let (machine, _) = flags.split_once(" -specs").unwrap();
        let objcopy = compiler.replace("gcc", "objcopy");
        succeeds(&format!(
            r#"sed -i 's/thumbv7em-none-eabihf/{target}/' CMakeLists.txt
            configure -DCMAKE_C_COMPILER={compiler} -DCMAKE_C_FLAGS='{flags}' \
                -DCMAKE_EXE_LINKER_FLAGS=-Wl,--fatal-warnings
            cmake --build build

            # This folder stands in for the clone, so that the real one stays clean.
            ln -s "$ours/target/chips" target
            cargo() {{ (cd decifra && "$ours/cargo" --quiet "$@"); }}
            CC='{compiler} {machine}' OBJCOPY={objcopy} TARGET={target}
            {}
            {compiler} {flags} -Idecifra/core/ffi/include main.c serve.c decifra.o \
                -Wl,--gc-sections,--fatal-warnings"#,
            block("sh", "OBJCOPY")
        ));
    }
}

#[test]
fn cmake_takes_projects_as_people_have_them() {
    let gcc = "-DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_LINKER=arm-none-eabi-g++ \
        -DCMAKE_C_FLAGS='-mcpu=cortex-m4 -mfloat-abi=hard --specs=nosys.specs -Wl,--gc-sections'";
    for generator in ["Unix Makefiles", "Ninja"] {
        let again = succeeds(&format!(
            "sed -i '/^include/p' CMakeLists.txt
            {{ configure -G '{generator}' {gcc} && cmake --build build; }} >log 2>&1 || ! cat log
            cmake --build build
            arm-none-eabi-objdump -h build/decifra.o"
        ));
        assert!(!again.contains("Linking") && !again.contains(".llvmbc"), "{again}");
    }
    let unset = follow(&format!("sed -i '/^set/d' CMakeLists.txt; configure {gcc}"));
    assert!(String::from_utf8_lossy(&unset.stderr).contains("Set DECIFRA_TARGET"));

    succeeds(
        "sed -i 's/thumbv7em-none-eabihf/riscv32imac-unknown-none-elf/' CMakeLists.txt
        for step in compile link; do
            echo \"target_${step}_options(firmware PRIVATE -march=rv32imac -mabi=ilp32)\"
        done >>CMakeLists.txt
        configure -DCMAKE_C_COMPILER=riscv64-unknown-elf-gcc -DCMAKE_C_FLAGS=-specs=picolibc.specs
        cmake --build build",
    );
}

#[test]
fn cmake_finds_cargo_and_its_rustc_without_the_path() {
    // The two links stand in for a Rust in the user's home, and `bare` for the PATH of an IDE.
    let setup = r#"tools=$("$ours/../../.ci/install" rust active thumbv7em-none-eabihf)
        mkdir -p home/.cargo/bin && ln -s "$tools/cargo" "$tools/rustc" home/.cargo/bin
        unset LD_LIBRARY_PATH
        export CARGO_HOME="${CARGO_HOME:-$HOME/.cargo}"
        bare() { env PATH=/usr/bin:/bin "$@"; }
        configure() {
            home=$PWD/$1 && shift
            bare env -u CARGO_HOME HOME="$home" cmake -B build -DCMAKE_SYSTEM_NAME=Generic "$@" \
                -DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_IGNORE_PATH=/usr/local/bin \
                -DCMAKE_C_FLAGS='-mcpu=cortex-m4 -mfloat-abi=hard -specs=nosys.specs'
        }"#;
    for choice in ["home", "nowhere -DDECIFRA_CARGO=$PWD/home/.cargo/bin/cargo"] {
        let log = succeeds(&format!("{setup}\nconfigure {choice}\nbare cmake --build build -v"));
        assert!(log.contains("home/.cargo/bin/cargo rustc --locked"), "{log}");
    }
    let log = succeeds(&format!(
        r#"{setup}
        sed -i "/^include/i set(DECIFRA_CARGO $PWD/home/.cargo/bin/cargo)" CMakeLists.txt
        sed -i "/^include/i set(DECIFRA_TARGET_DIR $PWD/mine)" CMakeLists.txt
        configure nowhere && cat build/CMakeFiles/decifra_archive.dir/build.make"#
    ));
    assert!(log.contains("home/.cargo/bin/cargo rustc") && log.contains("/mine\n"), "{log}");
    let missing = follow(&format!("{setup}\nconfigure nowhere"));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("https://rustup.rs"), "{missing:?}");
}

#[test]
fn a_clone_may_lie_inside_the_users_workspace() {
    succeeds(
        r#"mkdir -p own/third_party/decifra && cd own
        cp -R ../decifra/Cargo.toml ../decifra/core third_party/decifra
        printf '[workspace]\nresolver = "3"\n' >Cargo.toml
        cargo new --lib chip && cd chip
        echo 'decifra-core = { path = "../third_party/decifra/core" }' >>Cargo.toml
        echo '#![no_std] pub use decifra_core::plang::Plang;' >src/lib.rs
        cargo check --target thumbv6m-none-eabi"#,
    );
}

#[test]
fn clang_can_be_the_compiler() {
    succeeds(
        "configure -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=thumbv7em-none-eabihf \
            -DCMAKE_C_FLAGS='-mcpu=cortex-m4 -ffreestanding' -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
            -DCMAKE_EXE_LINKER_FLAGS='-nostdlib -Wl,-e,main,--fatal-warnings'
        cmake --build build",
    );
}

#[test]
fn with_cmake_the_library_shares_a_program_and_replaces_nothing() {
    let trace = succeeds(
        r#"cp "$ours/probes/c/neighbours.c" main.c
        cargo new --lib other && cd other
        echo '#![no_std]
            #[unsafe(no_mangle)] extern "C" fn other_rust(x: i32) { assert!(x > 0) }
            #[panic_handler] fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }' >src/lib.rs
        cargo rustc --release --crate-type staticlib --target thumbv7em-none-eabihf
        cd ..
        other=$ours/target/chips/thumbv7em-none-eabihf/release/libother.a
        echo "target_link_libraries(firmware PRIVATE m c gcc $other)" >>CMakeLists.txt
        configure -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
            -DCMAKE_C_FLAGS='-mcpu=cortex-m4 -mfloat-abi=hard -fno-builtin -specs=nosys.specs' \
            -DCMAKE_EXE_LINKER_FLAGS=-Wl,-y,memcpy,-y,sqrtf,-y,__aeabi_uldivmod
        cmake --build build"#,
    );
    for (symbol, library) in
        [("memcpy", "/libc.a"), ("sqrtf", "/libm.a"), ("__aeabi_uldivmod", "/libgcc.a")]
    {
        let definition =
            trace.lines().find(|line| line.ends_with(&format!("definition of {symbol}")));
        assert!(definition.is_some_and(|line| line.contains(library)), "{trace}");
    }
}

/// The samples, and jobs with numbers that need more than 16 bits, a fault, or text
/// after their end.
fn jobs() -> Vec<&'static [u8]> {
    let others: [&[u8]; 5] = [
        b"30000 N 2 26998650015000 4294967297",
        b"30000 C 1 29999 17 30000",
        b"9 18 65537 999998 -999 42 65537 42 999999 0 0 and more",
        b"pax pb",
        b"3 42 65536 0",
    ];
    SAMPLES.iter().map(|sample| sample.2).chain(others).collect()
}

#[test]
fn the_c_loop_serves_jobs_on_a_16_bit_chip() {
    let jobs: Vec<_> = jobs().into_iter().map(Vec::from).chain(troubled_jobs(60)).collect();
    let (text, expected) = (jobs.join(&0x1A), replies(&jobs, 60));
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, [&text[..], &[0x1A]].concat()).unwrap();
    let printed = succeeds(&format!(
        r#"{BUILD_FOR_UNO}
        mkfifo output
        timeout 60 qemu-system-avr -machine uno -bios build/firmware -display none -serial stdio \
            <'{}' >output 2>/dev/null &
        head -c {} output
        kill $!"#,
        input.path().display(),
        expected.len()
    ));
    assert_eq!(printed, expected);
}

#[test]
fn a_16_bit_chip_is_told_to_use_a_small_memory() {
    let check = |memory: &str| {
        format!(
            "cargo new --lib chip && cd chip && cargo add decifra-core --path ../decifra/core
            echo '#![no_std] use decifra_core::vm::*; pub static M: {memory} = <{memory}>::new();' >src/lib.rs
            RUSTC_BOOTSTRAP=1 cargo check -Zbuild-std=core --target msp430-none-elf"
        )
    };
    succeeds(&check("Trie<100>"));
    let complaint = String::from_utf8(follow(&check("Fenwick")).stderr).unwrap();
    assert!(complaint.contains("4 MB of `Fenwick`; use `Trie` or `Sparse`"), "{complaint}");
}

#[test]
fn a_big_endian_processor_decodes_alike() {
    let folder = tempfile::tempdir().unwrap();
    let target = "s390x-unknown-linux-gnu";
    let mut script = format!(
        r#"(cd "$ours" && RUSTC_BOOTSTRAP=1 cargo build -Zbuild-std=core --locked --profile host \
            --package portable --features auto --target {target})
        s390x-linux-gnu-gcc -static -Wl,--gc-sections "$ours/portable/timer.c" \
            "$ours/target/chips/{target}/host/libportable.a" -o decode
        "#
    );
    let mut expected = Vec::new();
    for (number, job) in jobs().into_iter().enumerate() {
        let outcome = reference(Format::Auto, job);
        // This program prints nothing if there is a fault.
        if !outcome.is_fault() {
            let path = folder.path().join(number.to_string());
            fs::write(&path, job).unwrap();
            script += &format!("qemu-s390x decode auto '{}' print\n", path.display());
            expected.extend(outcome.output);
        }
    }
    assert_eq!(succeeds(&script), String::from_utf8(expected).unwrap());
}
