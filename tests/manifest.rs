//! The core's manifest repeats what the other crates inherit from the workspace.

const WORKSPACE: &str = include_str!("../Cargo.toml");
const CORE: &str = include_str!("../core/Cargo.toml");

#[test]
fn the_core_has_the_workspaces_version_and_lints() {
    let table = |manifest: &'static str, name: &str| -> Vec<_> {
        let lines = manifest.lines().skip_while(|line| *line != format!("[{name}]")).skip(1);
        lines.take_while(|line| !line.is_empty()).collect()
    };
    for name in ["package", "lints.rust", "lints.clippy"] {
        let (shared, own) = (table(WORKSPACE, &format!("workspace.{name}")), table(CORE, name));
        assert!(!shared.is_empty() && shared.iter().all(|line| own.contains(line)), "{name}");
    }
}
