//! The boards, and how their images are built.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::guide::{block, chips};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub name: &'static str,
    pub target: &'static str,
    /// The emulator and the arguments that choose the machine.
    pub qemu: &'static [&'static str],
}

const MPS2: &[&str] = &["qemu-system-arm", "-machine", "mps2-an385"];
const VIRT: &[&str] = &["qemu-system-riscv32", "-machine", "virt", "-bios", "none"];

pub const BOARDS: [Board; 5] = [
    Board { name: "mps2-an385", target: "thumbv7m-none-eabi", qemu: MPS2 },
    Board {
        name: "microbit",
        target: "thumbv6m-none-eabi",
        qemu: &["qemu-system-arm", "-machine", "microbit"],
    },
    Board { name: "riscv32-virt", target: "riscv32imac-unknown-none-elf", qemu: VIRT },
    Board { name: "mps2-an385-c", target: "thumbv7m-none-eabi", qemu: MPS2 },
    Board { name: "riscv32-virt-c", target: "riscv32imac-unknown-none-elf", qemu: VIRT },
];

impl Board {
    pub fn named(name: &str) -> Option<Self> {
        BOARDS.into_iter().find(|board| board.name == name)
    }

    /// Builds an image that serves any format.
    pub fn build(self) -> Result<PathBuf> {
        self.build_for("auto")
    }

    /// The `variant` is a format, `auto`, or `planted-overrun`, in which the byte 0xFF stands for
    /// lost bytes.
    pub fn build_for(self, variant: &str) -> Result<PathBuf> {
        let (feature, define) = match variant {
            "auto" => (String::new(), String::new()),
            "planted-overrun" => (format!("app/{variant}"), "-DPLANTED_OVERRUN".into()),
            format => (format!("app/{format}"), format!("-DFORMAT={}", format.as_bytes()[0])),
        };
        if self.name.ends_with("-c") {
            Ok(build_c_boards(self.target, &define, "firmware")?.join("firmware"))
        } else {
            build_rust(self.name, self.name, self.target, &feature)
        }
    }
}

/// Builds the `decifra` command, and returns its path.
pub fn build_command() -> Result<PathBuf> {
    let root = firmware().join("../..");
    let build = "build --quiet --locked --profile test --package decifra --target-dir target";
    succeed(Command::new("cargo").current_dir(&root).args(build.split(' ')))?;
    Ok(root.join("target/debug/decifra"))
}

/// Builds the C library through `decifra.cmake`, and returns its path.
pub fn build_c_library(target: &str) -> Result<PathBuf> {
    Ok(build_c_boards(target, "", "decifra_build")?.join("decifra.o"))
}

/// Builds a `goal` of the CMake project `c-boards` for a Rust target, and returns its folder.
fn build_c_boards(target: &str, define: &str, goal: &str) -> Result<PathBuf> {
    let chip = chips().into_iter().find(|chip| chip.target == target).context("no such row")?;
    let board = if target.starts_with("riscv") { "riscv32-virt" } else { "mps2-an385" };
    let folder = firmware().join(format!("target/cmake/{target}{define}"));
    let cmake = || {
        let mut cmake = Command::new("cmake");
        cmake.current_dir(firmware()).env_remove("RUSTFLAGS");
        cmake
    };
    succeed(cmake().args(["-S", "c-boards", "-B"]).arg(&folder).args([
        "-DCMAKE_SYSTEM_NAME=Generic".into(),
        format!("-DCMAKE_C_COMPILER={}", chip.compiler),
        format!("-DCMAKE_C_FLAGS={} {define}", chip.flags),
        format!("-DBOARD={board}"),
        format!("-DDECIFRA_TARGET={target}"),
        format!("-DDECIFRA_CARGO={}", firmware().join("cargo").display()),
        format!("-DDECIFRA_TARGET_DIR={}", firmware().join("target/chips").display()),
    ]))?;
    succeed(cmake().arg("--build").arg(&folder).args(["--target", goal]))?;
    Ok(folder)
}

/// Links the Arm C board's start-up code with `parts`, one of which has its `serve`.
pub fn link_c_board(image: &str, cpu: &str, parts: &[PathBuf]) -> Result<PathBuf> {
    let board =
        ["-Tc-boards/mps2-an385.ld", "-Ic-boards", "c-boards/mps2-an385.c", "c-boards/runtime.c"];
    link_c(image, cpu, &board, parts)
}

/// Writes the guide's `serve.c`, and returns its path. The C board has functions of the same three
/// names, so the listing's are `serve_blocks`, `receive_block` and `send_block`.
pub fn write_serve_c() -> Result<PathBuf> {
    let names =
        "#define serve serve_blocks\n#define receive receive_block\n#define send send_block\n";
    let path = firmware().join("target/serve.c");
    fs::write(&path, [names, block("c", "void serve")].concat())?;
    Ok(path)
}

/// Compiles and links a C program for an Arm chip, and returns its path.
pub fn link_c(image: &str, cpu: &str, arguments: &[&str], parts: &[PathBuf]) -> Result<PathBuf> {
    let image = firmware().join("target").join(image);
    succeed(
        Command::new("arm-none-eabi-gcc")
            .current_dir(firmware())
            .arg(format!("-mcpu={cpu}"))
            .args("-std=c11 -Os -Wall -Wextra -Wpedantic -Werror -nostartfiles".split(' '))
            .args(["-Wl,--gc-sections", "-I../../core/ffi/include", "-o"])
            .arg(&image)
            .args(arguments)
            .args(parts),
    )?;
    Ok(image)
}

/// Builds a package that is a static library, and returns its path.
pub fn build_library(package: &str, target: &str, feature: &str) -> Result<PathBuf> {
    succeed(cargo_build(target, "release").args(["--package", package, "--features", feature]))?;
    Ok(images(target).join(format!("lib{package}.a")))
}

/// Builds one image of a package, and returns its path.
pub fn build_rust(package: &str, image: &str, target: &str, features: &str) -> Result<PathBuf> {
    succeed(cargo_build(target, "release").args([
        "--package",
        package,
        "--bin",
        image,
        "--features",
        features,
    ]))?;
    Ok(images(target).join(image))
}

fn firmware() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn images(target: &str) -> PathBuf {
    firmware().join("target/chips").join(target).join("release")
}

fn cargo_build(target: &str, profile: &str) -> Command {
    let mut cargo = Command::new(firmware().join("cargo"));
    // Flags from the environment would replace those of `.cargo/config.toml`.
    cargo.current_dir(firmware()).env_remove("RUSTFLAGS");
    cargo.args(["build", "--quiet", "--locked", "--profile", profile, "--target", target]);
    cargo
}

fn succeed(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
