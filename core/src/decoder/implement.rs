//! What each format calls to give its pipeline the public trait.

/// Makes one pipeline a [`Decoder`](crate::Decoder).
///
/// A single generic `impl` would need the private trait `Print` as its bound. A user who forgets
/// `M: Memory` would then get an error about `Print`, where now it is about `Memory`.
macro_rules! impl_decoder {
    ($pipeline:ty $(, where $memory:ident: Memory)?) => {
        impl$(<$memory: $crate::vm::Memory + ?Sized>)? $crate::Decoder for $pipeline {
            #[inline]
            fn decode(&mut self, input: &[u8], output: &mut [u8]) -> $crate::Progress {
                self.decode_rest(input, input.iter(), output)
            }

            fn reset(&mut self) {
                self.stream.reset();
                $crate::rules::Rules::reset(&mut self.rules);
                self.queue.clear();
            }

            fn place(&self) -> $crate::Place {
                self.stream.token.end()
            }

            fn format_has_ended(&self) -> bool {
                $crate::rules::Rules::format_has_ended(&self.rules)
            }
        }

        impl$(<$memory: $crate::vm::Memory + ?Sized>)? $crate::decoder::Sealed for $pipeline {
            #[inline(always)]
            fn next_decoded_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8> {
                self.next_byte(input)
            }

            fn final_status(&self) -> $crate::Status {
                let expected = $crate::rules::Rules::expected(&self.rules);
                $crate::Status::of(&self.stream, &self.queue, expected)
            }

            fn reset_for_job(&mut self) {
                $crate::Decoder::reset(self);
            }
        }
    };
}
pub(crate) use impl_decoder;
