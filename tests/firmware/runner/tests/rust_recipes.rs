//! Follows the guide's recipes in Rust as they are printed, each from an empty folder.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use runner::build_command;
use runner::figures::{Figures, flash};
use runner::guide::steps;
use tempfile::TempDir;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");
const MACHINE: &str = "An iterator, and the whole machine";
const SERVER: &str = "A server on a UART";
/// The port that the guide shows, which has another number in each run.
const PORT: &str = "/dev/pts/3";

/// A reader who follows one recipe.
struct Reader {
    folder: TempDir,
    /// Where the last command has left the shell.
    project: PathBuf,
    /// The program that `cargo run` has started, and that never ends.
    board: Option<Child>,
    port: String,
}

impl Reader {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        symlink(ROOT, folder.path().join("decifra")).unwrap();
        Self { project: folder.path().into(), folder, board: None, port: PORT.into() }
    }

    /// Our `cargo` has every target already, builds in `chips`, and installs in `tools`.
    fn shell(&self, script: &str) -> Command {
        let script = format!(
            r#"rustup() {{ :; }}
            cargo() {{ '{ROOT}/tests/firmware/cargo' --quiet "$@"; }}
            decifra() {{ '{}' "$@"; }}
            export CARGO_INSTALL_ROOT='{ROOT}/target/tools' PATH='{ROOT}/target/tools/bin':"$PATH"
            exec 2>&1
            {script}"#,
            build_command().unwrap().display()
        );
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script]).current_dir(&self.project).env_remove("RUSTFLAGS");
        shell.stdin(Stdio::null());
        shell
    }

    /// Runs commands that must succeed, and returns what they print.
    fn run(&mut self, commands: &str) -> String {
        let place = self.folder.path().join("place");
        let ran = self.shell(&format!("{commands}\npwd >'{}'", place.display())).output().unwrap();
        let printed = String::from_utf8(ran.stdout).unwrap();
        assert!(ran.status.success(), "{commands}\n{printed}");
        self.project = fs::read_to_string(place).unwrap().trim_end().into();
        printed
    }

    /// Starts the board, and returns what it has printed once that has so many `lines`.
    fn start(&mut self, command: &str, lines: usize) -> String {
        let log = self.folder.path().join("log");
        let mut shell = self.shell(command);
        shell.stdout(File::create(&log).unwrap()).process_group(0);
        let board = self.board.insert(shell.spawn().unwrap());
        // The limit of ten minutes only turns a hang into a failure.
        for _ in 0..6000 {
            thread::sleep(Duration::from_millis(100));
            let printed = fs::read_to_string(&log).unwrap();
            assert!(board.try_wait().unwrap().is_none(), "{command} has ended:\n{printed}");
            if printed.matches('\n').count() >= lines {
                return printed;
            }
        }
        panic!("{command} has printed only {:?}", fs::read_to_string(log));
    }

    /// Types one line of a `console` block. In the `expected` output, `...` stands for any lines.
    fn enter(&mut self, command: &str, expected: &str) {
        let printed = if command.starts_with("cargo run") {
            self.start(command, expected.lines().count())
        } else {
            self.run(&command.replace(PORT, &self.port))
        };
        if let Some(port) = printed.split(' ').find(|word| word.starts_with("/dev/pts/")) {
            self.port = port.into();
        }
        match expected.strip_prefix("...\n") {
            Some(end) => assert!(printed.ends_with(end), "{printed}"),
            None => assert_eq!(printed, expected.replace(PORT, &self.port)),
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if let Some(board) = &mut self.board {
            _ = Command::new("sh").args(["-c", &format!("kill -KILL -{}", board.id())]).status();
            _ = board.wait();
        }
    }
}

/// Follows the section that has this `heading`, but starts its program by `cargo_run`.
fn follow(heading: &str, cargo_run: &str) {
    let mut reader = Reader::new();
    for step in steps(heading) {
        match step.language {
            "sh" => _ = reader.run(step.code),
            "console" => {
                for entry in step.code.split("$ ").skip(1) {
                    let (command, expected) = entry.split_once('\n').unwrap();
                    reader.enter(&command.replace("cargo run --release", cargo_run), expected);
                }
            }
            _ => fs::write(reader.project.join(step.file().unwrap()), step.code).unwrap(),
        }
    }
    assert!(reader.board.is_some(), "the recipe has started no board");
}

fn flash_of(target: &str, program: &str) -> f64 {
    flash(&Path::new(ROOT).join(format!("tests/firmware/target/chips/{target}/release/{program}")))
}

#[test]
fn the_whole_machine_decodes_and_logs_its_faults() {
    follow(MACHINE, "cargo run --release");
    let flash = flash_of("thumbv7m-none-eabi", "machine");
    Figures::default().check("the first recipe, with its logger", "flash, bytes", flash);
    follow(MACHINE, "cargo run");
}

#[test]
fn the_server_passes_the_test_from_the_pc() {
    follow(SERVER, "cargo run --release");
    let flash = flash_of("thumbv6m-none-eabi", "server");
    Figures::default().check("the server, with its UART", "flash, bytes", flash);
    follow(SERVER, "cargo run");
}

fn config_of(heading: &str) -> &'static str {
    steps(heading).into_iter().find(|step| step.language == "toml").unwrap().code
}

/// The settings of the release profile in some TOML, but for `debug`, which changes no code.
fn release_profile(toml: &str) -> Vec<&str> {
    let settings = toml.split_once("[profile.release]\n").unwrap().1.lines();
    settings.take_while(|line| !line.is_empty()).filter(|it| !it.starts_with("debug")).collect()
}

#[test]
fn every_figure_is_for_the_profile_that_the_recipes_give() {
    for heading in [MACHINE, SERVER] {
        assert_eq!(
            release_profile(config_of(heading)),
            release_profile(include_str!("../../Cargo.toml"))
        );
    }
}

#[test]
fn the_readmes_listing_fits_the_flash_that_it_promises() {
    let readme = include_str!("../../../../README.md");
    let listing = readme.split("```").find_map(|block| block.strip_prefix("rust\n")).unwrap();
    let mut reader = Reader::new();
    reader.run(
        "cargo new listing && cd listing && mkdir .cargo
        cargo add decifra-core --path ../decifra/core
        cargo add panic-halt@1 static_cell@2",
    );
    // With no linker script, only what `_start` needs is kept, and there is no table of vectors.
    let config = config_of(MACHINE).replace(r#"-Tlink.x", "-Clink-arg=-Tdefmt.x"#, "--nmagic");
    fs::write(reader.project.join(".cargo/config.toml"), config).unwrap();
    let start = "use core::hint::black_box;
        use panic_halt as _;
        #[unsafe(no_mangle)]
        fn _start() {
            let Some(tree) = TREE.try_take() else { return };
            let uart = core::iter::from_fn(|| black_box(None));
            _ = black_box(decode(tree, uart, |byte| _ = black_box(byte)));
        }";
    let program = format!("#![no_std]\n#![no_main]\n{listing}{start}");
    fs::write(reader.project.join("src/main.rs"), program).unwrap();
    reader.run("cargo build --release");
    let flash = flash_of("thumbv7m-none-eabi", "listing");
    Figures::default().check("the README's listing, on a Cortex-M3", "flash, bytes", flash);
    assert!(flash < 6000.0);
}
