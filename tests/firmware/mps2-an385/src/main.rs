//! Arm's MPS2 with a Cortex-M3: the tree in external RAM, and an interrupt under the server.

#![no_std]
#![no_main]

mod uart;

use core::mem::MaybeUninit;

use decifra_core::{io::SerialServer, vm::Fenwick};

#[cortex_m_rt::entry]
fn main() -> ! {
    let tree = Fenwick::init(external_room());
    let mut server = SerialServer::new(app::decoder(tree));
    let (mut receiver, mut transmitter) = uart::start();
    defmt::info!("ready");
    loop {
        app::log(&server.serve(&mut receiver, &mut transmitter));
    }
}

#[expect(unsafe_code, reason = "only a `static mut` can lie in a section that nothing zeroes")]
fn external_room() -> &'static mut MaybeUninit<Fenwick> {
    #[unsafe(link_section = ".external")]
    static mut ROOM: MaybeUninit<Fenwick> = MaybeUninit::uninit();
    let room = &raw mut ROOM;
    // SAFETY: `main` calls this once, and nothing else can name the static.
    unsafe { &mut *room }
}
