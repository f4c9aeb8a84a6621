//! The rules of whichever format is chosen at run time.

use crate::cube::Walk;
use crate::cube::rules::{CubeEvent, CubeRules};
use crate::fault::Expected;
use crate::format::Format;
use crate::plang::rules::{Pair, PlangRules};
use crate::print::{Print, Queue};
use crate::rules::{Rules, Taken};
use crate::stream::{Token, TokenKind};
use crate::vm::memory::Memory;
use crate::vm::rules::{VmEvent, VmRules};

pub(crate) enum AnyEvent {
    Vm(VmEvent),
    Plang(Pair),
    Cube(CubeEvent),
}

/// Unlike `dyn Rules`, this lets the fast path be inlined.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Token::bytes`.
pub(crate) struct AnyRules {
    pub(crate) vm: VmRules,
    pub(crate) format: Format,
    pub(crate) cube: CubeRules,
}

impl AnyRules {
    #[inline(always)] // See `Stream::new`.
    pub(crate) const fn new(format: Format, walk: Walk) -> Self {
        Self { format, vm: VmRules::new(), cube: CubeRules::new(walk) }
    }
}

impl Rules for AnyRules {
    type Event = AnyEvent;

    #[inline(always)]
    fn token_kind(&self) -> TokenKind {
        match self.format {
            Format::Vm => self.vm.token_kind(),
            Format::Plang => PlangRules.token_kind(),
            Format::Cube => self.cube.token_kind(),
        }
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, end: u8) -> Taken<AnyEvent> {
        Ok(match self.format {
            Format::Vm => self.vm.on_token(token, end)?.map(AnyEvent::Vm),
            Format::Plang => PlangRules.on_token(token, end)?.map(AnyEvent::Plang),
            Format::Cube => self.cube.on_token(token, end)?.map(AnyEvent::Cube),
        })
    }

    fn format_has_ended(&self) -> bool {
        self.vm.format_has_ended() || self.cube.format_has_ended()
    }

    fn expected(&self) -> Expected {
        match self.format {
            Format::Vm => self.vm.expected(),
            Format::Plang => PlangRules.expected(),
            Format::Cube => self.cube.expected(),
        }
    }

    fn reset(&mut self) {
        self.vm.reset();
        self.cube.reset();
    }
}

impl<M: Memory + ?Sized> Print<&mut M> for AnyRules {
    #[inline(always)]
    fn print(event: AnyEvent, memory: &mut &mut M, queue: &mut Queue) -> Taken<u8> {
        match event {
            AnyEvent::Vm(event) => VmRules::print(event, memory, queue),
            AnyEvent::Plang(event) => PlangRules::print(event, &mut (), queue),
            AnyEvent::Cube(event) => CubeRules::print(event, &mut (), queue),
        }
    }
}
