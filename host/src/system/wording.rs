//! Lists and counts in messages.

use std::fmt::Display;

/// The first few `items`, and how many more there are.
pub fn first_few<T: Display>(items: &[T], separator: &str) -> String {
    first(3, items, separator)
}

/// The first `count` of the `items`, and how many more there are.
pub fn first<T: Display>(count: usize, items: &[T], separator: &str) -> String {
    let mut parts: Vec<_> = items.iter().take(count).map(T::to_string).collect();
    if items.len() > count {
        parts.push(format!("and {} more", items.len() - count));
    }
    parts.join(separator)
}

/// A count with its noun, as in `1 run` and `2 runs`.
pub fn counted(count: u64, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
