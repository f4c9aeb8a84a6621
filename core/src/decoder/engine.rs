//! The two loops around [`Stream::push`]: one for slices, and one for iterators.

use crate::decoder::{Progress, Status};
use core::ops::ControlFlow::{Break, Continue};

#[cfg(feature = "simd")]
use crate::simd::Bulk;
use crate::stream::{CTRL_Z, Rules, Stream};

/// Without the vector path, nothing more is asked of a format's rules.
#[cfg(not(feature = "simd"))]
pub(crate) trait Bulk {}
#[cfg(not(feature = "simd"))]
impl<R> Bulk for R {}

/// Does [`Decoder::decode`](crate::Decoder::decode) by a format's rules.
#[inline]
pub(crate) fn decode(
    stream: &mut Stream,
    rules: &mut (impl Rules + Bulk),
    input: &[u8],
    output: &mut [u8],
) -> Progress {
    let mut unread = input.iter();
    let mut written = 0;
    #[cfg(feature = "simd")]
    let mut next_try = crate::simd::NextTry::FIRST;
    'output: loop {
        if !stream.output.is_empty() {
            written = stream.output.pop_into(output, written);
            if !stream.output.is_empty() {
                break;
            }
        }
        // This inner loop is the hot one. It runs for as long as nothing is queued.
        loop {
            #[cfg(feature = "simd")]
            next_try.skip_ahead(stream, rules, input, &mut unread, output, &mut written);
            match stream.push_run(rules, || unread.next().copied()) {
                Continue(Some(decoded)) => {
                    let Some(slot) = output.get_mut(written) else {
                        stream.output.push(decoded);
                        break 'output;
                    };
                    *slot = decoded;
                    written += 1;
                }
                Continue(None) => break,
                Break(()) if stream.has_stopped() => break 'output,
                Break(()) => {
                    return Progress { read: input.len(), written, status: Status::NeedsInput };
                }
            }
        }
    }
    let read = count_read(input, unread.len());
    Progress { read, written, status: stream.status(rules.expected()) }
}

/// Does not count a final Ctrl-Z as read, so that the caller can find where the next input starts.
#[inline(never)]
fn count_read(input: &[u8], unread: usize) -> usize {
    let read = input.len() - unread;
    if input.get(read.wrapping_sub(1)) == Some(&CTRL_Z) { read - 1 } else { read }
}

/// Pushes bytes from `input` until there is a byte of output, or the stream has stopped.
pub(crate) fn next_byte(
    stream: &mut Stream,
    rules: &mut impl Rules,
    input: &mut dyn Iterator<Item = u8>,
) -> Option<u8> {
    loop {
        if let Some(decoded) = stream.output.pop() {
            return Some(decoded);
        }
        if let Some(decoded) =
            stream.push_run(rules, || input.next().or(Some(CTRL_Z))).continue_value()?
        {
            return Some(decoded);
        }
    }
}

/// Implements `Decoder` for a struct with the fields `stream` and `rules`, each with a `reset`.
macro_rules! impl_decoder {
    (impl[$($generics:tt)*] for $decoder:ty) => {
        impl<$($generics)*> $crate::Decoder for $decoder {
            #[inline]
            fn decode(&mut self, input: &[u8], output: &mut [u8]) -> $crate::Progress {
                $crate::decoder::engine::decode(&mut self.stream, &mut self.rules, input, output)
            }

            fn reset(&mut self) {
                self.stream.reset();
                self.rules.reset();
            }

            fn place(&self) -> $crate::Place {
                self.stream.token.end()
            }

            fn format_has_ended(&self) -> bool {
                $crate::stream::Rules::format_has_ended(&self.rules)
            }
        }

        impl<$($generics)*> $crate::decoder::Sealed for $decoder {
            #[inline(always)]
            fn next_decoded_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8> {
                $crate::decoder::engine::next_byte(&mut self.stream, &mut self.rules, input)
            }

            fn reset_for_job(&mut self) {
                self.stream.reset();
                $crate::stream::Rules::reset_for_job(&mut self.rules, |rules| rules.reset());
            }

            fn final_status(&self) -> $crate::Status {
                self.stream.status($crate::stream::Rules::expected(&self.rules))
            }
        }
    };
}
pub(crate) use impl_decoder;
