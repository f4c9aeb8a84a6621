//! `stress` and `mark`, on solutions with planted faults and on ones that misbehave.
//!
//! `fixtures`, `folder`, `output`, `shell` and `waiting` are helpers. The other files have tests.

mod building;
mod causes;
mod class;
mod confined;
mod disks;
mod evidence;
mod finding;
mod fixtures;
mod folder;
mod keeping;
mod layouts;
mod machine;
mod output;
mod readings;
mod report;
mod running;
mod shell;
mod starting;
mod table;
mod waiting;

use fixtures::fixture;
use folder::Folder;
use output::assert_rows;
use shell::{caught, in_folder, passes, stress};
use waiting::{wait_for, wait_until};
