//! Links only if nothing here can panic or allocate: there is no panic handler to call and no
//! allocator. It uses all that the core does on a chip, on values that the compiler cannot know.

#![no_std]
#![no_main]

#[cfg(feature = "planted-allocation")]
extern crate alloc;

use core::hint::black_box;
use core::iter::from_fn;

use decifra_core::cube::{Cube, Numbering, Walk};
use decifra_core::io::Driver;
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Instructions, Memory, Slot, Sparse, Trie, TrieNode, Vm};
use decifra_core::{Auto, CleanBytes, Decoder, Format};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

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
    loggable::<(Progress, Status, End, Error, ErrorKind, Field, Place, Format, Told)>();
    loggable::<(Driver, RunError<(), ()>, Bytes<Plang, ()>, CleanBytes<()>, Instructions<()>)>();
};

/// Gives any counts and errors, even those that `embedded-io` forbids.
struct Port;

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(room).len()))
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(bytes).len()))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}

fn input() -> impl Iterator<Item = u8> {
    from_fn(|| black_box(None))
}

fn use_decoder(decoder: &mut dyn Decoder) {
    let decoder = black_box(decoder);
    _ = black_box(decoder.decode(black_box(&[]), black_box(&mut [])));
    _ = black_box((decoder.finish(black_box(&mut [])), decoder.place()));
    decoder.reset();
    let (mut received, mut decoded) = ([0; 16], [0; 16]);
    let mut driver = black_box(Driver::new(&mut received, &mut decoded).flush_per_job());
    _ = black_box(driver.run(decoder, &mut Port, &mut Port));
    _ = black_box(driver.run_duplex(decoder, &mut Port));
    _ = black_box(driver.next_job(decoder, &mut Port));
    _ = black_box((driver.read_byte(&mut Port), driver.unread(), driver.discarded()));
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
    Instructions::new(input())
        .flatten()
        .for_each(|instruction| _ = black_box(black_box(instruction).run(memory)));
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
        if let Some(cube) = Numbering::new(black_box(3), black_box(Walk::Zigzag)) {
            black_box((cube.number(black_box([1; 3])), cube.coordinates(black_box(1))));
        }
        #[cfg(feature = "planted-allocation")]
        black_box(alloc::vec![0]);
        #[cfg(feature = "planted-panic")]
        black_box(100 / black_box(0));
    }
}
