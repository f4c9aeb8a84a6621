//! The servers and the driver, on ports that fail, wait and are cancelled.

use std::cell::RefCell;

use decifra_core::io::{Driver, RunError, SerialServer};
use decifra_core::plang::Plang;
use decifra_core::{
    Auto, Outcome, OutcomeKind, Progress, Server, ServerStatus, cube::Walk, vm::Trie,
};
use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::jobs::{check_driver, check_server, replies, reply, verified};
use decifra_tests::port::Call::{self, Fails, FailsAfter, Moves};
use decifra_tests::port::{Port, Wire};
use decifra_tests::{Format, SAMPLES, SMALL_VM};
use embedded_io::ErrorKind::{Interrupted, NotConnected, Other, TimedOut};
use fastrand::Rng;

fn line(input: impl Into<Vec<u8>>, reads: &[Call]) -> Wire {
    Wire { input: input.into(), reads: reads.to_vec().into(), ..Wire::default() }
}

/// Asserts that the `jobs`, each with its answer and outcome, get their replies in all four ways.
#[track_caller]
fn serves(reads: &[Call], jobs: &[(&str, &str, &str)]) {
    let input: String = jobs.iter().map(|(job, ..)| format!("{job}\x1a")).collect();
    let expected =
        jobs.iter().map(|(job, answer, outcome)| reply(job.as_bytes(), answer.as_bytes(), outcome));
    for way in 0..4 {
        let written = check_server(Format::Auto, line(&*input, reads), way).written;
        assert_eq!(replies(&written), expected.clone().collect::<Vec<_>>());
    }
}

#[test]
fn each_outcome_has_its_own_kind() {
    for (job, has_lost_bytes, kind) in [
        ("1 0 0", false, OutcomeKind::Ok),
        ("x", false, OutcomeKind::Fault),
        ("5 18 1 1 1 0 0", false, OutcomeKind::Full),
        ("1 0 0", true, OutcomeKind::Lost),
    ] {
        let mut memory = Trie::<1>::new();
        let mut server = Server::new(Auto::new(&mut memory, Walk::Zigzag));
        if has_lost_bytes {
            server.lose_bytes();
        }
        let status = server.step(format!("{job}\x1a").as_bytes(), &mut [0; 64]).status;
        let ServerStatus::Replied(outcome) = status else { panic!("{job}: {status:?}") };
        assert_eq!(outcome.kind(), kind, "{job}");
    }
}

#[test]
fn a_fault_cannot_be_taken_for_an_answer() {
    serves(&[], &[("pBpv\npSpNpHpYpG\n", "Oi\nFAULT\n", "ok"), ("pBpvx\n", "Oi", "fault")]);
}

#[test]
fn neither_an_empty_read_nor_a_time_out_ends_a_job() {
    serves(
        &[Moves(9), Moves(0)],
        &[("30 N 1 123", "30x30x30\n123 corresponde a (14,3,1)\n", "ok")],
    );
    serves(&[Moves(4), Fails(TimedOut)], &[("pBpvpnpo", "Oiab\n", "ok")]);
}

#[test]
fn an_empty_read_returns_and_loses_nothing() {
    for way in 0..4 {
        let line = RefCell::new(line("pBpv\x1a", &[Moves(3), Moves(0)]));
        let server = &mut SerialServer::new(Plang::new());
        assert_eq!(Port(&line).serve(way, server), Some(Err(RunError::ReadZero)));
        assert!(server.has_open_job());
        assert_eq!(Port(&line).serve(way, server), Some(Ok(Outcome::Ok)));
        assert!(!server.has_open_job());
        assert_eq!(line.borrow().written, reply(b"pBpv", b"Oi\n", "ok"));
    }
}

#[test]
fn a_format_that_is_named_holds_for_one_job() {
    let mut memory = Trie::<1>::new();
    let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
    decoder.reset_as(decifra_core::Format::Plang);
    let serial = &mut SerialServer::new(decoder);
    let is_plang = |serial: &mut SerialServer<_>| {
        serial.serve(&mut &b"1 pn\x1a"[..], &mut &mut [0; 99][..]) == Ok(Outcome::Ok)
    };
    assert_eq!([is_plang(serial), is_plang(serial)], [true, false]);
    _ = serial.server().step(&[], &mut []);
    assert!(!serial.server().has_open_job());
    serial.server().decoder().reset_as(decifra_core::Format::Plang);
    assert_eq!([is_plang(serial), is_plang(serial)], [true, false]);
}

#[test]
fn a_faulty_job_that_is_abandoned_in_its_reply_is_never_ok() {
    let serial = &mut SerialServer::new(Plang::new());
    assert!(serial.serve(&mut &b"x\x1a"[..], &mut &mut [0; 9][..]).is_err());
    serial.server().reset();
    assert_eq!(serial.serve(&mut &b""[..], &mut &mut [0; 99][..]), Ok(Outcome::Lost));
}

#[test]
fn no_write_fills_a_usb_packet() {
    // The first write takes all that it is given, and is the last.
    let job = format!("1 N 9 {}\x1a", "1 ".repeat(9));
    let line = RefCell::new(Wire { writes: [FailsAfter(usize::MAX)].into(), ..line(job, &[]) });
    _ = Port(&line).serve(0, &mut SerialServer::new(decifra_core::cube::Cube::default()));
    assert_eq!(line.borrow().written.len(), 63);
}

#[test]
fn any_other_failed_read_loses_that_job_and_no_other() {
    for kind in [Interrupted, NotConnected, Other] {
        let (lost, next) = (("30 N 1 13", "30x30x30\n", "lost"), ("pn", "a\n", "ok"));
        serves(&[Moves(8), Fails(kind)], &[lost, next]);
        serves(&[Moves(3), Fails(kind)], &[next, ("pn", "", "lost"), next]);
        serves(&[Moves(3), Fails(kind)], &[("pnx", "a", "lost"), next]);
    }
}

#[test]
fn each_ctrl_z_gets_one_reply() {
    serves(
        &[],
        &[("pBpv\r\n", "Oi\n", "ok"), ("\r\n", "", "ok"), ("", "", "ok"), ("pn", "a\n", "ok")],
    );
}

#[test]
fn no_changed_or_lost_byte_gets_an_answer_trusted() {
    let mut copies = 0;
    for (_, _, job, _) in SAMPLES {
        for at in 0..job.len() {
            let changed = (0..8).map(|bit| vec![job[at] ^ 1 << bit]);
            for middle in changed.chain([vec![], vec![0x1A]]) {
                let arrived = [&job[..at], &middle, &job[at + 1..], b"\x1a"].concat();
                let written = check_server(Format::Auto, line(arrived, &[]), 0).written;
                assert!(replies(&written).iter().all(|reply| verified(job, reply).is_none()));
                copies += 1;
            }
        }
    }
    assert!(copies >= 2150);
}

#[test]
fn a_write_that_fails_half_way_spoils_only_its_own_reply() {
    for sent in 1..25 {
        let line = Wire { writes: [FailsAfter(sent)].into(), ..line("pBpv\x1apn\x1a", &[]) };
        let written = check_server(Format::Plang, line, 0).written;
        let [.., spoilt, next] = replies(&written)[..] else { panic!() };
        assert_eq!((verified(b"pBpv", spoilt), next), (None, &reply(b"pn", b"a\n", "ok")[..]));
    }
}

#[test]
fn a_port_that_never_waits_does_not_starve_the_executor() {
    for call in [Moves(0), Fails(NotConnected)] {
        for stalled in
            [line("", &[call; 99]), Wire { writes: [call; 99].into(), ..line("pn", &[]) }]
        {
            let (line, mut server) = (RefCell::new(stalled), SerialServer::new(Plang::new()));
            let serving = async {
                while line.borrow().reads.len() + line.borrow().writes.len() > 0 {
                    _ = server.serve_duplex_async(&mut Port(&line)).await;
                }
            };
            embassy_futures::block_on(embassy_futures::select::select(serving, async {}));
            assert_eq!(line.borrow().reads.len() + line.borrow().writes.len(), 98);
        }
    }
}

#[test]
fn a_server_takes_slices_of_one_byte_and_ends_each_job_once() {
    let (mut server, mut unread) = (Server::new(Plang::new()), &b"pBpv\x1ax y\x1a"[..]);
    let (mut written, mut ends) = (Vec::<u8>::new(), Vec::new());
    while ends.len() < 2 {
        let mut room = [0];
        let Progress { read, written: count, status } =
            server.step(&unread[..unread.len().min(1)], &mut room);
        unread = &unread[read..];
        written.extend(&room[..count]);
        ends.extend(matches!(status, ServerStatus::Replied(_)).then_some(written.len()));
    }
    assert_eq!(
        written,
        [b"Oi\n\x1aok af3c8bd1 d06d2a1f\n", &reply(b"x y", b"", "fault")[..]].concat()
    );
    assert_eq!(ends, [25, written.len()]);
}

#[test]
fn a_driver_never_goes_on_after_a_read_that_may_have_lost_bytes() {
    let line = RefCell::new(line("pn\x1a", &[Moves(1), Fails(TimedOut), Fails(Interrupted)]));
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let (driver, decoder) = (&mut Driver::new(&mut input, &mut output), &mut Plang::new());
    let errors = [(); 4].map(|()| Port(&line).run(0, driver, decoder).unwrap().unwrap_err());
    assert_eq!(
        errors,
        [RunError::Read(TimedOut), RunError::Read(Interrupted), RunError::Lost, RunError::Lost]
    );
}

#[test]
fn seeded_jobs_on_seeded_lines() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let format = [SMALL_VM, Format::Plang, Format::Cube, Format::Auto][rng.usize(..4)];
        let jobs = [(); 3].map(|()| match (valid(format, rng, 12), rng.bool()) {
            (job, true) => job,
            (job, false) => damaged(job, rng),
        });
        let input = [&jobs.join(&0x1A)[..], b"\x1a"].concat();
        let mut line = || {
            let [reads, writes] = [(); 2].map(|()| (0..30).map(|_| Call::of(rng.u8(..))).collect());
            Wire { input: input.clone(), reads, writes, waits: rng.bool(), ..Wire::default() }
        };
        check_server(format, line(), seed as u8);
        check_driver::<1>(format, line(), seed as u8);
        check_driver::<200>(format, line(), seed as u8);
    }
}
