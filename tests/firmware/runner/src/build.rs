//! The boards, and how their images are built.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub name: &'static str,
    pub target: &'static str,
    /// The emulator and the arguments that choose the machine.
    pub qemu: &'static [&'static str],
}

const MPS2: &[&str] = &["qemu-system-arm", "-machine", "mps2-an385"];

pub const BOARDS: [Board; 4] = [
    Board { name: "mps2-an385", target: "thumbv7m-none-eabi", qemu: MPS2 },
    Board {
        name: "microbit",
        target: "thumbv6m-none-eabi",
        qemu: &["qemu-system-arm", "-machine", "microbit"],
    },
    Board {
        name: "riscv32-virt",
        target: "riscv32imac-unknown-none-elf",
        qemu: &["qemu-system-riscv32", "-machine", "virt", "-bios", "none"],
    },
    Board { name: "mps2-an385-c", target: "thumbv7m-none-eabi", qemu: MPS2 },
];

impl Board {
    pub fn named(name: &str) -> Option<Self> {
        BOARDS.into_iter().find(|board| board.name == name)
    }

    pub fn build(self) -> Result<PathBuf> {
        self.build_with(false)
    }

    /// In an image with a `planted_overrun`, the byte 0xFF stands for lost bytes.
    pub fn build_with(self, planted_overrun: bool) -> Result<PathBuf> {
        if !self.name.ends_with("-c") {
            let features = if planted_overrun { "app/planted-overrun" } else { "" };
            return build_rust(self.name, self.name, self.target, features);
        }
        let define = if planted_overrun { "-DPLANTED_OVERRUN" } else { "-UPLANTED_OVERRUN" };
        let parts = [define.into(), "mps2-an385-c/main.c".into(), build_c_library(self.target)?];
        link_c_board(self.name, "cortex-m3", &parts)
    }
}

/// Builds the C library as the guide says, and returns its path.
pub fn build_c_library(target: &str) -> Result<PathBuf> {
    let mut cargo = cargo_build(target, "firmware");
    succeed(cargo.current_dir(firmware().join("../../core/ffi")))?;
    Ok(images(target).with_file_name("firmware").join("libdecifra_ffi.a"))
}

/// Links the C board's start-up code with `parts`, one of which has its `serve`.
pub fn link_c_board(image: &str, cpu: &str, parts: &[PathBuf]) -> Result<PathBuf> {
    link_c(image, cpu, &["-Tmps2-an385-c/link.ld", "-Imps2-an385-c", "mps2-an385-c/board.c"], parts)
}

/// Compiles and links a C program for an Arm chip, and returns its path.
pub fn link_c(image: &str, cpu: &str, arguments: &[&str], parts: &[PathBuf]) -> Result<PathBuf> {
    let image = firmware().join("target").join(image);
    succeed(
        Command::new("arm-none-eabi-gcc")
            .current_dir(firmware())
            .arg(format!("-mcpu={cpu}"))
            .args("-std=c11 -Os -Wall -Wextra -Wpedantic -Werror -nostartfiles".split(' '))
            .args(["-Wl,--gc-sections,-z,noexecstack", "-I../../core/ffi/include", "-o"])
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
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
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
