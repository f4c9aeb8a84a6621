//! The iterator over another crate's decoder, which has only the required methods.

use decifra_core::plang::Plang;
use decifra_core::{CTRL_Z, Decoder, End, Place, Progress, Status};
use decifra_tests::{Cuts, Format, check_with, reference};

/// Writes each byte twice, and counts it as read only with its second copy.
#[derive(Default)]
struct Twice {
    is_second: bool,
    ended: bool,
}

impl Decoder for Twice {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.ended |= input.first() == Some(&CTRL_Z);
        let (read, written, status) = match (input, output) {
            _ if self.ended => (0, 0, Status::Done(End::Complete)),
            ([], _) => (0, 0, Status::NeedsInput),
            (_, []) => (0, 0, Status::NeedsRoom),
            ([byte, ..], [slot, ..]) => {
                let read = usize::from(self.is_second);
                (*slot, self.is_second) = (*byte, !self.is_second);
                (read, 1, Status::NeedsRoom)
            }
        };
        Progress { read, written, status }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn place(&self) -> Place {
        Place { line: 1, column: 1 }
    }
}

#[test]
fn a_byte_that_is_left_unread_comes_again() {
    let mut bytes = Twice::default().bytes(*b"ab");
    assert!(bytes.by_ref().eq(b"aabb".map(Ok)));
    assert_eq!((bytes.next(), bytes.end()), (None, Some(End::Complete)));
}

struct Wrapper(Plang);

impl Decoder for Wrapper {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.0.decode(input, output)
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn place(&self) -> Place {
        self.0.place()
    }
}

#[test]
fn a_wrapper_gives_what_it_wraps() {
    for input in [&b"pBpv"[..], b"pBpv\xc2x"] {
        let expected = reference(Format::Plang, input);
        check_with(&mut Wrapper(Plang::new()), input, &Cuts::whole(), &expected);
    }
}
