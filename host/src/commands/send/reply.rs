//! What a device sends back: the answer, a Ctrl-Z, and a line with the outcome and two CRCs.

use decifra_core::CTRL_Z;

/// The most bytes that follow the answer.
pub const LONGEST_ENDING: usize = "\x1afault 00000000 00000000\n".len();

#[derive(Clone, Copy)]
pub enum Outcome {
    Ok,
    Fault,
    Full,
}

/// Returns true if `heard` ends in the last line of a reply.
pub fn is_whole(heard: &[u8]) -> bool {
    split(heard).is_some()
}

/// The answer and the outcome of a reply that can be trusted, or else what was wrong with it.
pub fn verify<'a>(job: &[u8], heard: &'a [u8]) -> Result<(&'a [u8], Outcome), &'static str> {
    let (answer, word, [of_job, of_answer]) = split(heard).ok_or("no whole reply came")?;
    let outcome = match word {
        "ok" => Outcome::Ok,
        "fault" => Outcome::Fault,
        "full" => Outcome::Full,
        "lost" => return Err("the device lost bytes"),
        _ => return Err("the reply was damaged"),
    };
    match [of_job == crc32fast::hash(job), of_answer == crc32fast::hash(answer)] {
        [true, true] => Ok((answer, outcome)),
        [true, false] => Err("the reply was damaged"),
        [false, _] => Err("the job was damaged"),
    }
}

fn split(heard: &[u8]) -> Option<(&[u8], &str, [u32; 2])> {
    let length = heard.iter().rev().take(LONGEST_ENDING).position(|&byte| byte == CTRL_Z)?;
    let (answer, ending) = heard.split_at(heard.len() - length - 1);
    let line = str::from_utf8(&ending[1..]).ok()?.strip_suffix('\n')?;
    let [word, of_job, of_answer] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let crc = |digits| u32::from_str_radix(digits, 16).ok();
    Some((answer, word, [crc(of_job)?, crc(of_answer)?]))
}
