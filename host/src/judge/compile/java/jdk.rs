//! The command lines of Java's tools.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::judge::compile::tool::{found_once, installed};
use crate::judge::compile::workshop::Workshop;
use crate::judge::run::Limits;
use crate::system::{Result, folder};

/// These go to the virtual machine of every tool and solution.
const MACHINE_FLAGS: [&str; 6] = [
    // Java does not take these from the environment. Each run starts in a folder of its own.
    "-Djava.io.tmpdir=.",
    "-Duser.home=.",
    // Without this, a virtual machine that is killed leaves a file behind.
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Duser.language=en",
    "-Duser.country=US",
];
const SOLUTION_FLAGS: [&str; 4] = [
    // Java 8 does not know the option after this one.
    "-XX:+IgnoreUnrecognizedVMOptions",
    // With reserved pages, HotSpot takes seven times the stack's size to report that it overflowed.
    "-XX:StackReservedPages=0",
    "-Xss256m",
    "-DONLINE_JUDGE=true",
];

pub struct Jdk {
    java: PathBuf,
    javac: PathBuf,
    javap: PathBuf,
}

/// A class that has a `main`.
pub struct MainClass {
    pub name: String,
    /// The name of its source, with no folder.
    pub file_name: String,
}

impl Jdk {
    pub fn find(workshop: &Workshop) -> Result<&'static Self> {
        static JDK: OnceLock<Jdk> = OnceLock::new();
        found_once(&JDK, || {
            let compilers_home = home_of("javac", "-J-XshowSettings:properties", workshop)?;
            let runtimes_home = home_of("java", "-XshowSettings:properties", workshop)?;
            Ok(Self {
                java: installed(&runtimes_home, "java"),
                javac: installed(&compilers_home, "javac"),
                javap: installed(&compilers_home, "javap"),
            })
        })
    }

    /// The compiler, which finds no class but those of the files that are then named.
    pub fn javac(&self, classes: &Path) -> Command {
        let mut javac = tool(&self.javac);
        javac.args(["-nowarn", "-encoding", "UTF-8", "-cp"]).arg(classes).arg("-d").arg(classes);
        javac
    }

    pub fn java(&self, limits: Limits) -> Command {
        let mut java = Command::new(&self.java);
        java.args(MACHINE_FLAGS).args(SOLUTION_FLAGS);
        // The last quarter of the memory is for the virtual machine itself.
        java.arg(format!("-Xmx{}k", limits.memory / 4 * 3 / 1024));
        java
    }

    /// Asks `javap` which of the compiled `classes` have a `main`.
    pub fn main_classes(&self, classes: &Path, workshop: &Workshop) -> Result<Vec<MainClass>> {
        let files = folder::files(classes)?;
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let mut javap = tool(&self.javap);
        javap.current_dir(classes).args(files.iter().map(|file| &file.name));
        let listing = workshop.inspect(&javap)?;
        let mut mains = Vec::new();
        // Each class is listed in its turn, after a line that names its source.
        for (file, class) in files.iter().zip(listing.split("Compiled from \"").skip(1)) {
            if let Some((file_name, members)) = class.split_once('"')
                && members.contains(" void main(")
            {
                let name = file.name.trim_end_matches(".class").replace('/', ".");
                mains.push(MainClass { name, file_name: file_name.into() });
            }
        }
        Ok(mains)
    }
}

fn tool(path: &Path) -> Command {
    let mut tool = Command::new(path);
    tool.args(MACHINE_FLAGS.map(|flag| format!("-J{flag}")));
    // We read the names of files in what it prints. Which of these counts depends on its version.
    tool.args([
        "-J-Dfile.encoding=UTF-8",
        "-J-Dstdout.encoding=UTF-8",
        "-J-Dstderr.encoding=UTF-8",
    ]);
    tool
}

/// The folder in which a `tool` is installed, by the settings that it shows for this `flag`.
fn home_of(tool: &str, flag: &str, workshop: &Workshop) -> Result<PathBuf> {
    let run = workshop.ask_toolchain(Command::new(tool).args([flag, "-version"]))?;
    let home = run.stderr.iter().find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = home.unwrap_or_default();
    // Java 8 names its runtime, which is a folder beside the tools.
    Ok(home.strip_suffix("jre").unwrap_or(home).into())
}
