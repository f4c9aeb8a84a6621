//! Holds Ctrl-C and its like back while there is something to finish.
//!
//! The command then still dies of the signal, since a shell ends a loop only if its child did.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag::{register_conditional_default, register_usize};
use signal_hook::low_level::emulate_default_handler;

const SIGNALS: &[i32] = &[
    SIGINT,
    SIGTERM,
    #[cfg(unix)]
    signal_hook::consts::SIGHUP,
];

/// The number of the signal that has come, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal kills at once. The first use of this installs the handlers.
static IS_IMMEDIATE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let is_immediate = Arc::new(AtomicBool::new(true));
    // What `nohup` or a shell ignores stays ignored. A signal that cannot be held kills at once.
    for &signal in SIGNALS.iter().filter(|&&signal| !is_ignored(signal)) {
        _ = register_conditional_default(signal, is_immediate.clone());
        _ = register_usize(signal, PENDING.clone(), signal as usize);
    }
    is_immediate
});

/// Signals wait until the outermost of these is dropped.
pub struct Hold {
    is_outermost: bool,
}

pub fn hold() -> Hold {
    let was_immediate = IS_IMMEDIATE.swap(false, SeqCst);
    Hold { is_outermost: was_immediate }
}

pub fn is_pending() -> bool {
    PENDING.load(SeqCst) != 0
}

impl Drop for Hold {
    fn drop(&mut self) {
        if !self.is_outermost {
            return;
        }
        IS_IMMEDIATE.store(true, SeqCst);
        if is_pending() {
            super::progress::end();
            _ = emulate_default_handler(PENDING.load(SeqCst) as i32);
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no library reads a signal's action without changing it")]
fn is_ignored(signal: i32) -> bool {
    let mut action = std::mem::MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action it only writes the old one, and zeros are a valid action too.
    unsafe {
        libc::sigaction(signal, std::ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn is_ignored(_: i32) -> bool {
    false
}
