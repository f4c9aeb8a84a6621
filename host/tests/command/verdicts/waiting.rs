//! Waits for an event in another process.

use std::path::Path;
use std::thread;
use std::time::Duration;

#[track_caller]
pub fn wait_for(marker: &Path) {
    wait_until(|| marker.exists());
}

/// It gives up after a minute, which only turns a hang into a failure.
#[track_caller]
pub fn wait_until(has_happened: impl Fn() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("what the test waits for has not happened");
}
