//! The image that `decode` is weighed against.

#![no_std]
#![no_main]

probes::forbid_panics!();

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        probes::send(probes::receive());
    }
}
