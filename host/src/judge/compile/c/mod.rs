//! C and C++: a program is a file that defines `main`, with the other files that it needs.
//!
//! Each source is compiled to an object, and the objects' `symbols` say what belongs together.

mod compiler;
mod includes;
mod symbols;

use std::path::{Path, PathBuf};
use std::process::Command;

pub use compiler::STACK_FLAG;
use compiler::{Standard, Target, Variant, standards};
use symbols::{Library, Offer, Symbols};

use super::dependencies::sources_of;
use super::nearness::Folders;
use super::products::{Built, CompileError, Products, SanitizedBuild};
use super::tool::{Build, Refusal};
use super::workshop::Workshop;
use crate::judge::language::{Language, is_header};
use crate::judge::run::Limits;
use crate::system::Result;

/// How the linkers of GNU, LLVM, macOS and Windows name the `main` that is missing.
const MISSING_MAIN: [&str; 4] = ["to `main'", "symbol: main", "\"_main\"", "to `WinMain"];

/// A source file, and the language that it is compiled as.
#[derive(Clone, Copy)]
struct Source<'a> {
    name: &'a str,
    language: Language,
}

struct Object<'a> {
    source: Source<'a>,
    /// The first standard under which it compiled.
    standard: Standard,
    path: PathBuf,
    symbols: Symbols,
}

pub fn build(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let products = build_in_either_language(workshop, files)?;
    let lacks_header = products.errors.iter().any(includes::is_missing_header);
    if lacks_header && includes::respell(workshop, files)? {
        return build_in_either_language(workshop, files);
    }
    Ok(products)
}

fn build_in_either_language(workshop: &Workshop, files: &[String]) -> Result<Products> {
    let mut sources = Vec::new();
    for name in files {
        if let Some(language @ (Language::C | Language::Cpp)) = Language::of(name) {
            sources.push(Source { name, language });
        }
    }
    if sources.is_empty() {
        return Ok(Products::default());
    }
    let headers = files.iter().map(String::as_str).filter(|name| is_header(name));
    let may_be_cpp =
        |source: &Source| source.language == Language::Cpp || is_capital_c(source.name);
    let may_have_cpp = sources.iter().any(may_be_cpp);
    let write_stand_in = || workshop.new_folder_with("bits/stdc++.h", include_str!("stdc++.h"));
    let builder = Builder {
        workshop,
        include_folders: Folders::of(headers.chain(sources.iter().map(|source| source.name))),
        stand_in: if may_have_cpp { Some(write_stand_in()?) } else { None },
    };
    let mut products = builder.build(&sources)?;

    // GCC takes `.C` for C++, and `g++ main.cpp list.c` compiles both files as C++.
    let has_c = sources.iter().any(|source| source.language == Language::C);
    if !products.errors.is_empty() && has_c && may_have_cpp {
        for source in &mut sources {
            source.language = Language::Cpp;
        }
        add_second_try(&mut products, builder.build(&sources)?);
    }
    Ok(products)
}

fn is_capital_c(name: &str) -> bool {
    name.ends_with(".C")
}

/// Adds the programs that were built only `as_cpp`, and drops the errors that it did not have.
fn add_second_try(products: &mut Products, as_cpp: Products) {
    products.errors.retain_mut(|error| {
        let Some(again) = as_cpp.errors.iter().find(|it| it.file == error.file) else {
            return false;
        };
        if is_capital_c(&error.file) {
            *error = again.clone();
        }
        true
    });
    let mut added = as_cpp.programs;
    added.retain(|built| !products.programs.iter().any(|earlier| earlier.name == built.name));
    products.programs.extend(added);
}

struct Builder<'a> {
    workshop: &'a Workshop<'a>,
    include_folders: Folders<'a>,
    /// For C++, the folder of our own `bits/stdc++.h`, which is searched last.
    stand_in: Option<PathBuf>,
}

impl Builder<'_> {
    fn build(&self, sources: &[Source]) -> Result<Products> {
        if let [source] = sources {
            return self.build_alone(*source);
        }
        let mut products = Products::default();
        let mut objects = Vec::new();
        for &source in sources {
            let path = self.workshop.new_product("o");
            match self.find_standard(source, Target::Object(&path))? {
                Build::Built(standard) => {
                    let symbols = Symbols::read(&path, self.workshop)?;
                    objects.push(Object { source, standard, path, symbols });
                }
                Build::Refused(refusal) => products.errors.push(source.error(refusal)),
            }
        }
        // On macOS and 32-bit Windows, the name of each symbol starts with an underscore.
        let has_plain_names = objects.iter().any(|object| object.symbols.defines("main"));
        let main = if has_plain_names { "main" } else { "_main" };
        let (starts, helpers): (Vec<_>, Vec<_>) =
            objects.into_iter().partition(|object| object.symbols.defines(main));

        let offers: Vec<_> = helpers.iter().map(|it| (it.source.name, &it.symbols)).collect();
        // A helper may define a name that the system's library has too, or give a variable its
        // value. The symbols cannot tell whether it belongs to the program or to another exercise,
        // so the program is linked both without it and with it.
        let libraries = [
            Library::new(Vec::new(), Offer::Definitions),
            Library::new(offers.clone(), Offer::Definitions),
            Library::new(offers, Offer::WeakDefinitionsToo),
        ];
        for start in &starts {
            products.append(self.link(start, &helpers, &libraries)?);
        }
        Ok(products)
    }

    /// With nothing to choose from, one call of the compiler does all.
    fn build_alone(&self, source: Source) -> Result<Products> {
        let mut products = Products::default();
        let plain = self.new_executable();
        match self.find_standard(source, Target::Program(&plain))? {
            Build::Built(standard) => {
                let sanitized = self.new_executable();
                let target = Target::Program(&sanitized);
                let step = self.compiler(source, standard, Variant::Sanitized, target);
                let mut built = self.built(source, &plain, sources_of(&plain, self.workshop));
                built.sanitized = Some(self.sanitized_build(&sanitized, vec![step]));
                products.programs.push(built);
            }
            Build::Refused(refusal) if refusal.mentions(&MISSING_MAIN) => {}
            Build::Refused(refusal) => products.errors.push(source.error(refusal)),
        }
        Ok(products)
    }

    /// The first standard under which the `source` compiles, or else the first one's refusal.
    fn find_standard(&self, source: Source, target: Target) -> Result<Build<Standard>> {
        let compile = |standard| {
            self.workshop.compile(&self.compiler(source, standard, Variant::Plain, target))
        };
        let standards = standards(source.language);
        let Build::Refused(refusal) = compile(standards[0])? else {
            return Ok(Build::Built(standards[0]));
        };
        for &standard in &standards[1..] {
            if let Build::Built(()) = compile(standard)? {
                return Ok(Build::Built(standard));
            }
        }
        Ok(Build::Refused(refusal))
    }

    /// Links `start` with what it needs of each library. The products have every build that links,
    /// with the fewest files first. Usually there is only one.
    fn link(&self, start: &Object, helpers: &[Object], libraries: &[Library]) -> Result<Products> {
        let mut choices: Vec<_> =
            libraries.iter().map(|it| it.needed_by(start.source.name, &start.symbols)).collect();
        choices.sort_by_key(Vec::len);
        choices.dedup();
        let mut products = Products::default();
        for choice in choices {
            let plain = self.new_executable();
            let mut objects = vec![start];
            objects.extend(choice.into_iter().map(|index| &helpers[index]));
            let mut command = linker(&objects, Variant::Plain);
            command.args(objects.iter().map(|object| &object.path));
            Target::Program(&plain).append_to(&mut command);
            match self.workshop.compile(&command)? {
                Build::Built(()) => products.programs.push(self.built_from(&objects, &plain)),
                // The error with the most files is the likeliest to be the real one.
                Build::Refused(refusal) => products.errors = vec![start.source.error(refusal)],
            }
        }
        if !products.programs.is_empty() {
            products.errors.clear();
        }
        Ok(products)
    }

    /// The program that has been linked from the `objects`, of which the first has `main`.
    fn built_from(&self, objects: &[&Object], plain: &Path) -> Built {
        let mut steps = Vec::new();
        let mut link = linker(objects, Variant::Sanitized);
        for object in objects {
            let path = self.workshop.new_product("o");
            let target = Target::Object(&path);
            steps.push(self.compiler(object.source, object.standard, Variant::Sanitized, target));
            link.arg(path);
        }
        let sanitized = self.new_executable();
        Target::Program(&sanitized).append_to(&mut link);
        steps.push(link);
        let sources = objects.iter().flat_map(|object| sources_of(&object.path, self.workshop));
        let mut built = self.built(objects[0].source, plain, sources.collect());
        built.sanitized = Some(self.sanitized_build(&sanitized, steps));
        built.helpers = objects[1..].iter().map(|object| object.source.name.into()).collect();
        built
    }

    fn built(&self, start: Source, executable: &Path, sources: Vec<String>) -> Built {
        let program = self.workshop.program(&Command::new(executable), self.workshop.limits);
        Built::new(start.name, start.language, program, sources)
    }

    fn sanitized_build(&self, executable: &Path, steps: Vec<Command>) -> SanitizedBuild {
        let limits = self.workshop.limits;
        // Only a sanitizer's findings count, so its cost must not stop it early.
        let lenient = Limits { time: 4 * limits.time, memory: limits.memory + (1 << 30) };
        SanitizedBuild { steps, program: self.workshop.program(&Command::new(executable), lenient) }
    }

    /// Windows needs the extension, and no other system minds it.
    fn new_executable(&self) -> PathBuf {
        self.workshop.new_product("exe")
    }

    fn compiler(
        &self,
        source: Source,
        standard: Standard,
        variant: Variant,
        target: Target,
    ) -> Command {
        let mut command = compiler::command(source.language, standard, variant);
        // These two serve `"list.h"` and `<list.h>`. With `-I`, a student's `time.h` would hide the
        // system's.
        for folder in self.include_folders.nearest_first(source.name) {
            let folder = self.workshop.source(folder);
            command.arg("-iquote").arg(&folder);
            command.arg("-idirafter").arg(&folder);
        }
        if let Some(folder) = &self.stand_in {
            command.arg("-idirafter").arg(folder);
        }
        // `-MMD` would leave out the headers that `-idirafter` finds, as if they were the system's.
        command.args(["-MD", "-MF"]).arg(target.path().with_extension("d"));
        command.arg(self.workshop.source(source.name));
        target.append_to(&mut command);
        command
    }
}

/// Only the compiler of C++ links that language's library.
fn linker(objects: &[&Object], variant: Variant) -> Command {
    let has_cpp = objects.iter().any(|object| object.source.language == Language::Cpp);
    let language = if has_cpp { Language::Cpp } else { Language::C };
    compiler::command(language, &[], variant)
}

impl Source<'_> {
    fn error(self, refusal: Refusal) -> CompileError {
        CompileError {
            file: self.name.into(),
            language: self.language,
            message: refusal.first_error,
        }
    }
}
