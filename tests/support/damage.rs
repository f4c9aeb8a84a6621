//! Damage to an input, of the kinds that a decoder is most likely to overlook.

use fastrand::Rng;

const PIECES: &[&[u8]] = &[
    b"",
    b"0",
    b"9",
    b"-",
    b"+",
    b" ",
    b"\n",
    b"\r",
    b"\x1a",
    b"\xc2",
    b"\xa0",
    b"\xc2\xa0",
    b"\xef\xbb",
    b"\0",
    b"\r\0",
    b"\xef\xbb\xbf",
    b"\n\xef\xbb\xbf",
    b"\x0b",
    b"p",
    b"P",
    b"x",
    b".",
    b",",
    b")",
    b"/",
    b":",
    b"@",
    b"[",
    b"`",
    b"{",
    b"\x0c",
    b" 18 ",
    b" 42 ",
    b" 0 ",
    b"\n1\n",
    b" 1000000 ",
    b" 1001 ",
    b" -1001 ",
    b"000000000000000000000000000",
    b"99999999999999999999",
];

/// The bytes that have a fast path, which could forget a limit or lose count in a long run of them.
pub const COMMON_BYTES: &[u8] = b"-09 \npa";

/// What a valid number may be moved by. If it is then cut to a narrower type, it looks valid again.
const SHIFTS: [i128; 6] = [1, 1 << 16, 1 << 31, 1 << 32, 1 << 32, 1 << 64];
/// The largest value of each field, and the places where a number gains a digit.
const LIMITS: [i128; 10] = [
    1000,
    999_999,
    4_000_000,
    30_000,
    27_000_000_000_000,
    10_i128.pow(7),
    10_i128.pow(8),
    10_i128.pow(9),
    10_i128.pow(14),
    10_i128.pow(16),
];

/// The input with a few harms done to it.
pub fn damaged(mut input: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..3) {
        harm(&mut input, rng.u16(..), rng.u16(..));
    }
    input
}

/// Does the harm of that `kind`, `at` so many 65,536ths of the way through the input.
pub fn harm(input: &mut Vec<u8>, at: u16, kind: u16) {
    let rng = &mut Rng::with_seed(kind.into());
    let start = (input.len() + 1) * usize::from(at) / (1 << 16);
    let is_in_number = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'-' | b'+');
    let before = input[..start].iter().rev().take_while(is_in_number).count();
    let word = start - before..start + input[start..].iter().take_while(is_in_number).count();
    let number =
        str::from_utf8(&input[word.clone()]).ok().and_then(|word| word.parse::<i64>().ok());
    if let Some(number) = number.filter(|_| rng.bool()) {
        let sign = if rng.bool() { 1 } else { -1 };
        let number = match rng.u8(..3) {
            0 => sign * (LIMITS[rng.usize(..LIMITS.len())] + rng.i128(-1..=1)),
            _ => i128::from(number) + sign * SHIFTS[rng.usize(..SHIFTS.len())],
        };
        input.splice(word, number.to_string().into_bytes());
    } else if let Some(number) = number.filter(|_| rng.u8(..4) == 0) {
        // The vector path reads eight bytes at a time, so a sign is easily lost at their edge.
        let width = [7, 8, 9, 15, 16, 17][rng.usize(..6)];
        input.splice(word, format!("{:+01$}", -number, width).into_bytes());
    } else if rng.u8(..4) == 0 {
        harm_lines(input, start, rng);
    } else if rng.u8(..8) == 0 {
        let byte = COMMON_BYTES[rng.usize(..COMMON_BYTES.len())];
        input.splice(start..start, vec![byte; rng.usize(30..200)]);
    } else {
        let lost = if rng.u8(..10) == 0 { input.len() } else { rng.usize(..3) };
        let piece = PIECES[rng.usize(..PIECES.len())];
        input.splice(start..input.len().min(start + lost), piece.iter().copied());
    }
}

/// Drops or doubles the line that has `at`, joins it to the next, or breaks it at a space.
fn harm_lines(input: &mut Vec<u8>, at: usize, rng: &mut Rng) {
    let next = |wanted| input[at..].iter().position(|&byte| byte == wanted).map(|ahead| at + ahead);
    let start = input[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let Some(end) = next(b'\n') else { return };
    match (rng.u8(..4), next(b' ')) {
        (0, _) => _ = input.drain(start..=end),
        (1, _) => _ = input.splice(start..start, input[start..=end].to_vec()),
        (2, Some(space)) => input[space] = b'\n',
        _ => input[end] = b' ',
    }
}
