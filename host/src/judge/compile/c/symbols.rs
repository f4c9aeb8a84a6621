//! What each object file defines and needs, and so which of them make a program together.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::process::Command;

use crate::judge::compile::nearness::distance;
use crate::judge::compile::workshop::Workshop;
use crate::system::Result;

#[derive(Default)]
pub struct Symbols {
    defined: HashSet<String>,
    /// What many objects may have a copy of: inline functions, templates, and in C a global
    /// variable with no first value.
    weakly_defined: HashSet<String>,
    needed: Vec<String>,
}

impl Symbols {
    /// Asks `nm`, which comes with every linker.
    pub fn read(object: &Path, workshop: &Workshop) -> Result<Self> {
        let listing = workshop.inspect(Command::new("nm").args(["-g", "-P"]).arg(object))?;
        let mut symbols = Self::default();
        for line in listing.lines() {
            let mut words = line.split_whitespace();
            let (Some(name), Some(kind)) = (words.next(), words.next()) else { continue };
            match kind {
                "U" => symbols.needed.push(name.into()),
                // These are used only if something else brings them in.
                "w" | "v" => {}
                "W" | "V" | "u" => {
                    symbols.weakly_defined.insert(name.into());
                }
                // This is a variable such as `int key;`, to which another file may give a value.
                "C" => {
                    symbols.weakly_defined.insert(name.into());
                    symbols.needed.push(name.into());
                }
                _ => {
                    symbols.defined.insert(name.into());
                }
            }
        }
        Ok(symbols)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined.contains(name)
    }

    fn offered(&self, offer: Offer) -> Vec<&String> {
        match offer {
            Offer::Definitions => self.defined.iter().collect(),
            Offer::WeakDefinitionsToo => self.defined.iter().chain(&self.weakly_defined).collect(),
        }
    }
}

/// The objects that have no `main`, any of which a program may need.
pub struct Library<'a> {
    /// The name of each object's source file, and its symbols.
    objects: Vec<(&'a str, &'a Symbols)>,
    /// For each symbol, the indices of the objects that define it.
    definers: HashMap<&'a str, Vec<usize>>,
    offer: Offer,
}

/// For which of its symbols an object is taken from a library.
#[derive(Clone, Copy)]
pub enum Offer {
    Definitions,
    WeakDefinitionsToo,
}

impl<'a> Library<'a> {
    pub fn new(objects: Vec<(&'a str, &'a Symbols)>, offer: Offer) -> Self {
        let mut definers: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (_, symbols)) in objects.iter().enumerate() {
            for symbol in symbols.offered(offer) {
                definers.entry(symbol.as_str()).or_default().push(index);
            }
        }
        Self { objects, definers, offer }
    }

    /// The indices of the objects that the file `start` needs, directly or not. Of several that
    /// define a symbol, the nearest is taken.
    pub fn needed_by(&self, start: &str, start_symbols: &Symbols) -> Vec<usize> {
        let mut chosen = Vec::new();
        let mut defined = HashSet::new();
        // The symbol that the fewest objects define comes first. It leaves the least choice, and
        // its object may settle other symbols, which an old copy defines too.
        let mut wanted = BTreeSet::new();
        let mut newest = start_symbols;
        loop {
            defined.extend(newest.offered(self.offer));
            for symbol in &newest.needed {
                if let Some(definers) = self.definers.get(symbol.as_str()) {
                    wanted.insert((definers.len(), symbol));
                }
            }
            wanted.retain(|(_, symbol)| !defined.contains(symbol));
            let Some((_, symbol)) = wanted.first() else { return chosen };
            let definers = self.definers[symbol.as_str()].iter().copied();
            let nearest = definers.min_by_key(|&index| distance(start, self.objects[index].0));
            let Some(index) = nearest else { return chosen };
            chosen.push(index);
            newest = self.objects[index].1;
        }
    }
}
