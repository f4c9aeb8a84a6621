//! The cube of the statement, walked instead of computed.

use crate::Conclusion;
use crate::stand_ins::computed_diagonal;
use crate::text::{Text, WHITESPACE};

pub fn decode(mut text: Text, zigzag: bool, output: &mut Vec<u8>) -> Conclusion {
    let (n, _) = text.number(WHITESPACE, 1..=30_000)?;
    let mode_starts_line = text.starts_line(WHITESPACE);
    let (mode, place) = text.word(WHITESPACE)?;
    let by_number = match &mode.to_ascii_uppercase()[..] {
        b"N" => true,
        b"C" => false,
        _ => return Err(("UnknownMode", place)),
    };
    let mode_is_alone = mode_starts_line && text.starts_line(WHITESPACE);
    let separators = &[WHITESPACE, if by_number { b"" } else { b",()" }].concat();
    let (count, _) = text.number(WHITESPACE, 1..=1_000_000_000)?;
    output.extend(format!("{n}x{n}x{n}\n").bytes());

    let face = if n <= 20 { Face::new(n, zigzag) } else { Face::computed(n, zigzag) };
    let along = |z: i64, step: i64| if z % 2 == 1 { step } else { n * n + 1 - step };
    for _ in 0..count {
        let line = if by_number {
            let (k, _) = text.number(WHITESPACE, 1..=n * n * n)?;
            let z = (k - 1) / (n * n) + 1;
            let (x, y) = face.cell(along(z, k - (z - 1) * n * n));
            format!("{k} corresponde a ({x},{y},{z})\n")
        } else {
            let (x, (x_line, _)) = text.number(separators, 1..=n)?;
            let (y, (y_line, _)) = text.number(separators, 1..=n)?;
            let (z, place @ (z_line, _)) = text.number(separators, 1..=n)?;
            let is_on_one_line = x_line == z_line;
            let is_on_three_lines = x_line < y_line && y_line < z_line;
            if mode_is_alone && !is_on_one_line && !is_on_three_lines {
                return Err(("SplitCase", place));
            }
            format!("({x},{y},{z}) corresponde a {}\n", (z - 1) * n * n + along(z, face.step(x, y)))
        };
        output.extend(line.bytes());
    }
    text.rest(separators)
}

/// The step that a diagonal starts at, the y of that cell, and how y moves.
pub type Diagonal = (i64, i64, i64);

/// A face, walked diagonal by diagonal.
#[derive(Debug)]
pub struct Face {
    n: i64,
    zigzag: bool,
    walked: Option<Vec<Diagonal>>,
}

impl Face {
    /// Walks a face of side `n`.
    pub fn new(n: i64, zigzag: bool) -> Self {
        let (mut diagonals, mut step) = (Vec::new(), 1);
        for x_plus_y in 2..=2 * n {
            let (top, bottom) = (1.max(x_plus_y - n), n.min(x_plus_y - 1));
            let upwards = zigzag && x_plus_y % 2 == 0;
            diagonals.push(if upwards { (step, bottom, -1) } else { (step, top, 1) });
            step += bottom - top + 1;
        }
        Self { n, zigzag, walked: Some(diagonals) }
    }

    /// The same face without the walk, which is slow at a large side.
    pub fn computed(n: i64, zigzag: bool) -> Self {
        Self { n, zigzag, walked: None }
    }

    fn diagonal(&self, index: i64) -> Diagonal {
        match &self.walked {
            Some(diagonals) => diagonals[index as usize],
            None => computed_diagonal(self.n, self.zigzag, index),
        }
    }

    /// The step, from 1, at which the walk is at x and y.
    pub fn step(&self, x: i64, y: i64) -> i64 {
        let (first_step, first_y, _) = self.diagonal(x + y - 2);
        first_step + (y - first_y).abs()
    }

    /// The x and y of a step.
    pub fn cell(&self, step: i64) -> (i64, i64) {
        let (mut index, mut too_far) = (0, 2 * self.n - 1);
        while too_far - index > 1 {
            let middle = (index + too_far) / 2;
            if self.diagonal(middle).0 <= step { index = middle } else { too_far = middle }
        }
        let (first_step, first_y, direction) = self.diagonal(index);
        let y = first_y + direction * (step - first_step);
        (index + 2 - y, y)
    }
}

/// Every cell of a cube of side `n`, in the order of their numbers.
pub fn walk_cell_by_cell(n: i64, zigzag: bool) -> Vec<[i64; 3]> {
    let mut face = Vec::new();
    for x_plus_y in 2..=2 * n {
        let mut diagonal: Vec<_> =
            (1..=n).map(|y| (x_plus_y - y, y)).filter(|(x, _)| (1..=n).contains(x)).collect();
        if zigzag && x_plus_y % 2 == 0 {
            diagonal.reverse();
        }
        face.extend(diagonal);
    }
    let mut cube = Vec::new();
    for z in 1..=n {
        cube.extend(face.iter().map(|&(x, y)| [x, y, z]));
        face.reverse();
    }
    cube
}
