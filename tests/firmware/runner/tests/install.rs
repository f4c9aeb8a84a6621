//! The branch of `.ci/install` that uses rustup, against a mock of rustup and of its `rustc`.

use std::process::Command;

/// Each toolchain is a folder of `toolchains`. The one in use is `nightly-x`, and lacks any target.
const MOCKS: &str = r#"
mkdir -p bin toolchains/nightly-x/lib/rustlib/src
for tool in awk bash cut dirname env mkdir; do ln -s "$(command -v $tool)" bin; done
cat >bin/rustc <<'END'
#!/bin/sh
toolchain=nightly-x
case $1 in +*) toolchain=${1#+} && shift ;; esac
[ -d "$MOCK/toolchains/$toolchain" ] || exit 1
case $1 in --version) echo rustc 1.97.0-nightly ;; *) echo "$MOCK/toolchains/$toolchain" ;; esac
END
cat >bin/rustup <<'END'
#!/bin/sh
[ "$1" != show ] || { echo 'nightly-x (default)'; exit; }
echo "rustup $*"
[ -z "$FAILS" ] || exit 1
[ "$1" != toolchain ] || mkdir -p "$MOCK/toolchains/$3"
END
chmod +x bin/rustc bin/rustup
export MOCK=$PWD PATH=$PWD/bin
"#;

/// Returns whether the script succeeded, the folder that it printed, and the calls of rustup.
fn install(arguments: &str, fails: &str) -> (bool, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../.ci/install");
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("{MOCKS} '{script}' rust {arguments}")]);
    let ran = shell.env("FAILS", fails).current_dir(&folder).output().unwrap();
    let text =
        |bytes| String::from_utf8(bytes).unwrap().replace(folder.path().to_str().unwrap(), "");
    (ran.status.success(), text(ran.stdout), text(ran.stderr))
}

#[test]
fn a_missing_toolchain_is_installed_even_with_no_parts() {
    let (succeeded, folder, calls) = install("1.89", "");
    assert!(succeeded && calls.starts_with("rustup toolchain install 1.89 "), "{calls}");
    assert_eq!(folder, "/toolchains/1.89/bin\n");
}

#[test]
fn a_nightly_gains_only_what_it_lacks_under_its_own_name() {
    let (succeeded, folder, calls) = install("active src thumbv6m-none-eabi", "");
    assert_eq!(calls, "rustup target add --toolchain nightly-x thumbv6m-none-eabi\n");
    assert_eq!((succeeded, &folder[..]), (true, "/toolchains/nightly-x/bin\n"));
}

#[test]
fn a_rustup_that_fails_stops_the_script() {
    for arguments in ["1.89", "active thumbv6m-none-eabi"] {
        let (succeeded, folder, calls) = install(arguments, "yes");
        assert!(!succeeded && folder.is_empty() && calls.starts_with("rustup "), "{calls}");
    }
}
