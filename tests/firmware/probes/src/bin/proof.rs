//! Links only if nothing here can panic or allocate: there is no panic handler to call and no
//! allocator. It uses all that the core does on a chip, on values that the compiler cannot know.

#![no_std]
#![no_main]

#[cfg(feature = "planted-allocation")]
extern crate alloc;

#[path = "../../../portable/port.rs"]
mod port;

use core::hint::black_box;
use core::iter::from_fn;

use decifra_core::cube::{Cube, Numbering, Walk};
use decifra_core::io::{Driver, SerialServer};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Instruction, Memory, Slot, Sparse, Trie, TrieNode, Vm};
use decifra_core::{Auto, CleanBytes, Decoder, Events, Format, LastLine, Server};
use port::Port;

/// It names a symbol that does not exist, so the image links only if nothing calls it.
#[panic_handler]
#[expect(unsafe_code, reason = "it declares a foreign function")]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}

/// Compiles only if every public type can be logged.
const _: () = {
    use decifra_core::{io::*, vm::*, *};

    const fn loggable<T: defmt::Format>() {}
    loggable::<(Vm<Fenwick>, Vm<Sparse<1>>, Plang, Cube, Walk, Instruction, MemoryFull)>();
    loggable::<(Auto<Sparse<1>>, Slot, Trie<1>, TrieNode, Numbering, UnknownName)>();
    loggable::<(Progress, Status, Error, ErrorKind, Field, Place, Format, Told)>();
    loggable::<(Server<Plang>, SerialServer<Plang>, ServerStatus, Outcome, OutcomeKind, LastLine)>(
    );
    loggable::<(Driver, RunError<(), ()>, Bytes<Plang, ()>, CleanBytes<()>, Events, Event, Word)>();
};

fn input() -> impl Iterator<Item = u8> {
    from_fn(|| black_box(None))
}

fn use_decoder(decoder: &mut dyn Decoder) {
    let decoder = black_box(decoder);
    _ = black_box(decoder.decode(black_box(&[]), black_box(&mut [])));
    _ = black_box((
        decoder.finish(black_box(&mut [])),
        decoder.place(),
        decoder.format_has_ended(),
    ));
    decoder.reset();
    let (mut received, mut decoded) = ([0; 16], [0; 16]);
    let mut driver = black_box(Driver::new(&mut received, &mut decoded));
    _ = black_box(driver.run(decoder, &mut Port, &mut Port));
    _ = black_box(driver.run_duplex(decoder, &mut Port));
    let mut server = black_box(Server::new(&mut *decoder));
    _ = black_box(server.step(black_box(&[]), black_box(&mut [])));
    server.lose_bytes();
    black_box((server.has_open_job(), LastLine::parse(black_box(&[]))));
    server.reset();
    let mut server = black_box(SerialServer::new(&mut *decoder));
    _ = black_box((server.serve(&mut Port, &mut Port), server.serve_duplex(&mut Port)));
    decoder
        .bytes(input())
        .for_each(|byte| _ = black_box(byte.map_err(|error| error.found().len())));
}

fn use_memory(memory: Option<&mut (impl Memory + ?Sized)>) {
    let Some(memory) = black_box(memory) else { return };
    use_decoder(&mut Vm::new(memory));
    let auto = &mut Auto::new(memory, black_box(Walk::Zigzag));
    use_decoder(auto);
    auto.reset_as(black_box(Format::Vm));
    black_box(auto.told());
    _ = black_box(black_box(Instruction::Halt).run(memory));
    black_box(memory.value(black_box(0)));
}

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        use_decoder(&mut Plang::new());
        use_decoder(&mut Cube::new(black_box(Walk::Zigzag)));
        use_memory(black_box(None).map(Fenwick::<1008>::init));
        use_memory(None::<&mut [Slot]>);
        use_memory(None::<&mut Fenwick<2>>);
        use_memory(None::<&mut Sparse<1000>>);
        use_memory(None::<&mut Trie<1000>>);
        use_memory(None::<&mut [TrieNode]>);
        _ = black_box((
            Format::tell(black_box(&[]), black_box(true)),
            CleanBytes::new(input()).last(),
        ));
        let events = &mut black_box(Events::new(Format::Vm, Walk::Zigzag));
        _ = black_box(events.read(black_box(&[]), |_, event| black_box(Err(event))));
        if let Some(cube) = Numbering::new(black_box(3), black_box(Walk::Zigzag)) {
            black_box((cube.number(black_box([1; 3])), cube.coordinates(black_box(1))));
        }
        #[cfg(feature = "planted-allocation")]
        black_box(alloc::vec![0]);
        #[cfg(feature = "planted-panic")]
        black_box(100 / black_box(0));
    }
}
