//! Huge pages, for memory that is reached at random.

/// The size of one on x86-64, and on most of AArch64.
pub const HUGE_PAGE: usize = 2 << 20;

/// Asks that the huge pages which lie wholly within `memory` be used as such. The system may refuse.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no library gives safe advice on memory that it has not mapped")]
pub fn ask_for_huge_pages<T>(memory: &'static T) {
    use rustix::mm::{Advice, madvise};

    let start = std::ptr::from_ref(memory).cast::<u8>();
    let margin = start.align_offset(HUGE_PAGE);
    let length = size_of::<T>().saturating_sub(margin) / HUGE_PAGE * HUGE_PAGE;
    let first_page = start.wrapping_add(margin).cast_mut();
    // SAFETY: the range lies within `memory`, and this advice changes none of its bytes.
    _ = unsafe { madvise(first_page.cast(), length, Advice::LinuxHugepage) };
}

/// Other systems give huge pages unasked, or only to a program with special rights.
#[cfg(not(target_os = "linux"))]
pub fn ask_for_huge_pages<T>(_memory: &'static T) {}
