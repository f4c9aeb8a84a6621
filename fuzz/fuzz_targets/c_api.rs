//! The C interface under any sequence of calls, against the reference on what was fed since a
//! reset, or in a job.

#![no_main]
#![expect(unsafe_code, reason = "it calls the C library")]

use std::ffi::CStr;
use std::{mem, ptr};

use arbitrary::Arbitrary;
use decifra_ffi::DecifraStatus as Status;
use decifra_ffi::*;
use decifra_fuzz::{InputRecipe, rarely};
use decifra_tests::jobs::{outcome_of, reply};
use decifra_tests::{Format, Machine, VM, reference};

/// A memory of this many bytes has room for all that the fuzzer's 4 KiB can add.
const NEVER_FULL: usize = 12 << 10;

#[derive(Arbitrary, Debug, Hash)]
enum Call<'a> {
    Decode(&'a [u8], u8),
    /// An input of the format that was set up.
    DecodeRecipe(InputRecipe, u8),
    Finish(u8),
    Reset,
    /// Jobs, each as bytes or else as a recipe, and whether bytes are lost before it.
    Serve(Vec<(Result<&'a [u8], InputRecipe>, bool)>, u8),
    Init(Setup),
    NullBuffer,
    ShortMemory,
}

#[derive(Arbitrary, Debug, Hash)]
enum Setup {
    Dense,
    Sparse(u8),
    Trie(u8),
    Plang,
    Cube(bool),
    AutoDense,
    AutoSparse,
    AutoTrie,
}

/// A decoder with its memory, and all that went in and came out since it was last reset.
struct Session {
    decoder: DecifraDecoder,
    /// On the heap and of the exact size, so that the sanitizer sees any access past it.
    memory: Vec<u64>,
    format: Option<Format>,
    fed: Vec<u8>,
    output: Vec<u8>,
    ending: Option<Status>,
}

impl Session {
    fn init(&mut self, setup: &Setup) {
        let (format, size) = match *setup {
            Setup::Dense => (VM, DECIFRA_DENSE_SIZE),
            Setup::Sparse(entries) => {
                let entries = usize::from(entries % 8) + 1;
                (Format::Vm(Machine::Limited(entries)), DECIFRA_ENTRY_SIZE * (entries + 1))
            }
            Setup::Trie(entries) => {
                let entries = usize::from(entries % 8) + 1;
                let size = (DECIFRA_NODE_SIZE * (entries + 1)).next_multiple_of(8);
                (Format::Vm(Machine::Limited(entries)), size)
            }
            Setup::AutoDense => (Format::Auto, DECIFRA_DENSE_SIZE),
            Setup::AutoSparse | Setup::AutoTrie => (Format::Auto, NEVER_FULL),
            Setup::Plang => (Format::Plang, 0),
            Setup::Cube(parallel) => {
                (if parallel { Format::ParallelCube } else { Format::Cube }, 0)
            }
        };
        self.memory = vec![u64::MAX; size / 8];
        let (decoder, memory) = (&raw mut self.decoder, self.memory.as_mut_ptr().cast());
        // SAFETY: the memory has `size` bytes, and stays until the next call of this function.
        let status = unsafe {
            match *setup {
                Setup::Dense => decifra_init_vm_dense(decoder, memory, size),
                Setup::Sparse(_) => decifra_init_vm_sparse(decoder, memory, size),
                Setup::Trie(_) => decifra_init_vm_trie(decoder, memory, size),
                Setup::AutoDense => decifra_init_auto_dense(decoder, memory, size, 0),
                Setup::AutoSparse => decifra_init_auto_sparse(decoder, memory, size, 0),
                Setup::AutoTrie => decifra_init_auto_trie(decoder, memory, size, 0),
                Setup::Plang => decifra_init_plang(decoder),
                Setup::Cube(parallel) => decifra_init_cube(decoder, parallel.into()),
            }
        };
        assert_eq!(status, Status::Ok);
        self.format = Some(format);
    }

    /// Serves a job through slices of `size`, and compares its reply.
    fn serve(&mut self, format: Format, job: &[u8], is_lost: bool, size: usize) {
        if is_lost {
            // SAFETY: the decoder is set up.
            assert_eq!(unsafe { decifra_lose_bytes(&mut self.decoder) }, Status::Ok);
        }
        let (mut output, mut progress) = (vec![0; size], DecifraProgress::default());
        let (mut unread, mut written) = (&[job, &[DECIFRA_CTRL_Z]].concat()[..], Vec::new());
        let mut status = Status::NeedsInput;
        while matches!(status, Status::NeedsInput | Status::NeedsRoom) {
            let (input, length, room) =
                (unread.as_ptr(), unread.len().min(size), output.as_mut_ptr());
            // SAFETY: the buffers have the sizes given.
            status = unsafe {
                decifra_serve(&mut self.decoder, input, length, room, size, &mut progress)
            };
            unread = &unread[progress.read..];
            written.extend(&output[..progress.written]);
        }
        let expected = reference(format, job);
        let answered = reply(job, &expected.output, outcome_of(&expected.ending));
        let expected = match expected.is_fault() {
            _ if is_lost => (reply(job, b"", "lost"), Status::Lost),
            true => (answered, Status::Fault),
            false => (answered, Status::Done),
        };
        assert_eq!((written, status), expected);
    }

    fn reset(&mut self) {
        self.finish();
        // SAFETY: the decoder is zeroed or set up.
        let status = unsafe { decifra_reset(&mut self.decoder) };
        assert_eq!(status == Status::Ok, self.format.is_some());
    }

    /// Decodes `input`, or finishes if there is none.
    fn step(&mut self, input: Option<&[u8]>, room: u8) {
        let (mut output, mut progress) = (vec![0; room.into()], DecifraProgress::default());
        let (decoder, start, size) = (&mut self.decoder, output.as_mut_ptr(), output.len());
        // SAFETY: the buffers have the sizes given.
        let status = unsafe {
            match input {
                Some(input) => {
                    decifra_decode(decoder, input.as_ptr(), input.len(), start, size, &mut progress)
                }
                None => decifra_finish(decoder, start, size, &mut progress),
            }
        };
        if self.format.is_none() {
            return assert_eq!((status, progress), (Status::NotInitialized, Default::default()));
        }
        let given = input.unwrap_or(&[DECIFRA_CTRL_Z]);
        if let Some(settled) = self.ending {
            return assert_eq!((status, progress), (settled, DecifraProgress::default()));
        }
        let (read, unread) = given.split_at(progress.read);
        self.fed.extend(read);
        self.output.extend(&output[..progress.written]);
        match status {
            Status::NeedsInput => assert!(unread.is_empty()),
            // A decoder may have acted on an unread byte, so the rest must be passed again.
            Status::NeedsRoom => {
                assert_eq!(progress.written, size);
                self.step(input.map(|_| unread), room.max(1));
            }
            ending => {
                self.fed.extend(unread);
                self.ending = Some(ending);
            }
        }
    }

    /// Finishes the input and compares it, before a call that starts the decoder afresh.
    fn finish(&mut self) {
        self.step(None, u8::MAX);
        if let Some(format) = self.format {
            self.compare(format);
        }
    }

    /// Compares an input that has ended with the reference, and forgets it.
    fn compare(&mut self, format: Format) {
        let expected = reference(format, &mem::take(&mut self.fed));
        assert_eq!(mem::take(&mut self.output), expected.output);
        let mut fault = DecifraFault { line: 0, column: 0, kind: DecifraKind::Other };
        let mut text = [0_u8; DECIFRA_DESCRIPTION_SIZE];
        // SAFETY: the text has the size given.
        let statuses = unsafe {
            [
                decifra_fault(&mut self.decoder, &mut fault),
                decifra_describe(&mut self.decoder, text.as_mut_ptr().cast(), text.len()),
            ]
        };
        match (self.ending.take(), &expected.ending[..]) {
            (Some(Status::Done), "Done") => {
                assert_eq!(statuses, [Status::NoFault; 2]);
            }
            (ending, kind) => {
                assert_eq!((ending, statuses), (Some(Status::Fault), [Status::Ok; 2]));
                assert_eq!(
                    (&format!("{:?}", fault.kind)[..], (fault.line, fault.column)),
                    (kind, expected.place)
                );
                let text = CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap();
                assert!(text.starts_with(&format!("{}:{}: ", fault.line, fault.column)));
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    // SAFETY: it is only integers, and C programs start with a zeroed static too.
    let decoder = unsafe { mem::zeroed() };
    let session = &mut Session {
        decoder,
        memory: Vec::new(),
        format: None,
        fed: Vec::new(),
        output: Vec::new(),
        ending: None,
    };
    for call in calls.iter().take(16) {
        match call {
            Call::Decode(input, room) => session.step(Some(input), *room),
            Call::DecodeRecipe(recipe, room) => {
                session.step(Some(&recipe.text(session.format.unwrap_or(VM), 1)), *room);
            }
            Call::Finish(room) => session.step(None, *room),
            Call::Serve(jobs, room) => {
                session.reset();
                let Some(format) = session.format else { continue };
                for (job, is_lost) in jobs.iter().take(4) {
                    let mut job =
                        job.as_ref().map_or_else(|it| it.text(format, 1), |it| it.to_vec());
                    job.retain(|&byte| byte != DECIFRA_CTRL_Z);
                    session.serve(format, &job, *is_lost, usize::from(*room) + 1);
                }
                // SAFETY: the decoder is set up.
                assert_eq!(unsafe { decifra_reset(&mut session.decoder) }, Status::Ok);
            }
            Call::Reset => session.reset(),
            // Setting up a dense memory fills 4 MB.
            Call::Init(Setup::Dense | Setup::AutoDense) if !rarely(&calls, 256) => {}
            Call::Init(setup) => {
                session.finish();
                session.init(setup);
            }
            // A wrong call must change nothing, which the next comparison shows.
            Call::NullBuffer => {
                // SAFETY: null is answered with a status.
                let status = unsafe {
                    decifra_finish(
                        &mut session.decoder,
                        ptr::null_mut(),
                        1,
                        &mut DecifraProgress::default(),
                    )
                };
                assert_eq!(status, Status::NullPointer);
            }
            Call::ShortMemory => {
                // SAFETY: the memory has the size given.
                let status = unsafe {
                    decifra_init_vm_dense(&mut session.decoder, [0_u64].as_mut_ptr().cast(), 8)
                };
                assert_eq!(status, Status::ShortBuffer);
            }
        }
    }
    session.finish();
});
