//! Room for one block of input or of output.

/// With a smaller buffer, the extra system calls slow `plang`. A larger one gains little.
const SIZE: usize = 128 * 1024;
/// The room starts on a page, so that the kernel's copies and the vector loads do not straddle
/// cache lines.
const PAGE: usize = 4096;

/// It is on the heap, since the command must work with a stack of 256 KiB.
pub struct Buffer(Vec<u8>);

impl Buffer {
    pub fn new() -> Self {
        Self(vec![0; PAGE + SIZE])
    }

    pub fn room(&mut self) -> &mut [u8] {
        let start = self.0.as_ptr().align_offset(PAGE);
        &mut self.0[start..start + SIZE]
    }
}
