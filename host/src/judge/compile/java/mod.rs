//! Java: a program is a class with a `main`, whatever its file is called and however it is encoded.
//!
//! It is built as its student would, by `javac *.java` in its folder. If that fails, `javac` gets
//! all the submission's files, and those that it complains of are left out.

mod jdk;
mod unit;

use std::path::PathBuf;

use jdk::Jdk;
use unit::Unit;

use super::nearness::{distance, folder_of, folders_above, search_path};
use super::products::{Built, CompileError, Products};
use super::tool::Build;
use super::workshop::Workshop;
use crate::judge::language::Language;
use crate::system::Result;

struct Builder<'a> {
    workshop: &'a Workshop<'a>,
    jdk: &'a Jdk,
    units: Vec<Unit<'a>>,
    products: Products,
}

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let names = files.iter().filter(|name| Language::of(name) == Some(Language::Java));
    let units = names.map(|name| Unit::new(name, workshop)).collect::<Result<Vec<_>>>()?;
    if units.is_empty() {
        return Ok(Products::default());
    }
    let jdk = Jdk::find(workshop)?;
    let mut builder = Builder { workshop, jdk, units, products: Products::default() };
    for start in 0..builder.units.len() {
        if builder.units[start].may_start && !builder.units[start].is_done {
            builder.build(start)?;
        }
    }
    Ok(builder.products)
}

impl Builder<'_> {
    /// Builds the programs that start in one unit, and any others in its folder that come with it.
    fn build(&mut self, start: usize) -> Result<()> {
        let mut chosen = self.nearest_first(start);
        let mut beside = chosen.clone();
        beside.retain(|&index| self.units[index].is_beside(&self.units[start]));
        if beside.len() < chosen.len()
            && let Build::Built(classes) = self.compile(&beside)?
        {
            return self.add_programs(&beside, classes);
        }
        loop {
            let refusal = match self.compile(&chosen)? {
                Build::Built(classes) => return self.add_programs(&chosen, classes),
                Build::Refused(refusal) => refusal,
            };
            let mut kept = vec![start];
            for &other in &chosen[1..] {
                match self.units[other].error_in(&refusal, self.workshop) {
                    // Another version of a class is not faulty. The nearest one is kept.
                    Some(message) if message.contains("error: duplicate class") => {}
                    Some(message) => self.add_error(other, message),
                    None => kept.push(other),
                }
            }
            if kept == chosen {
                let own_error = self.units[start].error_in(&refusal, self.workshop);
                self.add_error(start, own_error.unwrap_or(refusal.first_error));
                return Ok(());
            }
            chosen = kept;
        }
    }

    /// The units that `start` may need, with itself first.
    fn nearest_first(&self, start: usize) -> Vec<usize> {
        let first = &self.units[start];
        // A class names only its source's file and not its folder, so two programs in files of one
        // name could not be told apart.
        let is_namesake = |far: &Unit| {
            let mut near = self.units.iter().filter(|unit| unit.is_beside(first));
            far.may_start
                && !far.is_beside(first)
                && near.any(|it| it.file_name() == far.file_name())
        };
        let mut indices: Vec<_> = (0..self.units.len()).collect();
        indices.retain(|&index| !is_namesake(&self.units[index]));
        indices.sort_by_key(|&it| (it != start, distance(first.name, self.units[it].name)));
        indices
    }

    /// Returns the folder of the classes.
    fn compile(&mut self, chosen: &[usize]) -> Result<Build<PathBuf>> {
        loop {
            let classes = self.workshop.new_folder()?;
            let mut javac = self.jdk.javac(&classes);
            javac.args(chosen.iter().map(|&index| &self.units[index].path));
            let Build::Refused(refusal) = self.workshop.compile(&javac)? else {
                return Ok(Build::Built(classes));
            };
            let mut has_renamed = false;
            for &index in chosen {
                has_renamed |= self.units[index].rename_if_asked(&refusal, self.workshop)?;
            }
            if !has_renamed {
                return Ok(Build::Refused(refusal));
            }
        }
    }

    fn add_error(&mut self, unit: usize, message: String) {
        let file = self.units[unit].name.to_owned();
        if !self.products.errors.iter().any(|earlier| earlier.file == file) {
            self.products.errors.push(CompileError { file, language: Language::Java, message });
        }
    }

    /// Adds the programs of the `chosen` units that are in the same folder as the first of them.
    fn add_programs(&mut self, chosen: &[usize], classes: PathBuf) -> Result<()> {
        let Self { workshop, jdk, units, products } = self;
        let mains = jdk.main_classes(&classes, workshop)?;
        let sources: Vec<String> = chosen.iter().map(|&index| units[index].name.into()).collect();
        let start = units[chosen[0]].name;
        // The folders of the sources follow the classes, for the resources that lie there.
        let mut class_path = vec![classes];
        class_path.extend(folders_above(start).map(|folder| workshop.source(folder)));
        let class_path = search_path(class_path);
        for &index in chosen {
            let unit = &mut units[index];
            if unit.is_done || folder_of(unit.name) != folder_of(start) {
                continue;
            }
            unit.is_done = true;
            let own: Vec<_> = mains.iter().filter(|it| it.file_name == unit.file_name()).collect();
            for class in &own {
                let mut java = jdk.java(workshop.limits);
                java.arg("-cp").arg(&class_path).arg(&class.name);
                let mut name = unit.name.to_owned();
                if own.len() > 1 {
                    name = format!("{name}:{}", class.name);
                }
                let program = workshop.program(&java, workshop.limits);
                products.programs.push(Built::new(&name, Language::Java, program, sources.clone()));
            }
        }
        Ok(())
    }
}
