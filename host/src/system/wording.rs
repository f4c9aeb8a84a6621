//! Lists and counts in messages.

use std::fmt::Display;

/// The first few `items`, and how many more there are.
pub fn first_few<T: Display>(items: &[T], separator: &str) -> String {
    const SHOWN: usize = 3;
    let mut parts: Vec<_> = items.iter().take(SHOWN).map(T::to_string).collect();
    if items.len() > SHOWN {
        parts.push(format!("and {} more", items.len() - SHOWN));
    }
    parts.join(separator)
}

/// A count with its noun, as in `1 run` and `2 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
