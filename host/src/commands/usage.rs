//! Parses the arguments, and answers a call for help or a wrong call.

use std::env;
use std::io::{IsTerminal, Write, stdout};
use std::path::Path;

use clap::error::{ContextKind, ContextValue};
use clap::{Command, Parser};
use decifra_core::Format;

use super::options::list_of_formats;
use crate::system::{Failure, Output, Result, visible};

/// Returns `None` once it has printed the help or the version.
pub fn parse<Args: Parser>() -> Result<Option<Args>> {
    let parser = Args::command();
    if let Some(word) = env::args_os().nth(1)
        && let Some(command) = word.to_str().and_then(|word| misspelt_command(&parser, word))
    {
        let cause = format!("{} is no file or command; did you mean {command}?", word.display());
        return Err(Failure::Trouble(cause));
    }
    match parser.try_get_matches().and_then(|matches| Args::from_arg_matches(&matches)) {
        Ok(args) => Ok(Some(args)),
        Err(wrong_call) if wrong_call.use_stderr() => {
            if let Some(word) = unknown_format(&wrong_call) {
                return Err(Failure::Trouble(format!(
                    "{word} is no format; {}",
                    list_of_formats()
                )));
            }
            // clap quotes arguments as they are, so it is asked again about escaped ones.
            let escaped = env::args_os().map(|word| visible(word.as_encoded_bytes()));
            Args::try_parse_from(escaped).err().unwrap_or(wrong_call).exit()
        }
        Err(help) => {
            let printed =
                if stdout().is_terminal() { help.print() } else { write!(Output::new(), "{help}") };
            printed.map_err(Failure::writing)?;
            Ok(None)
        }
    }
}

/// The word that stands in the place of a format, if that is what is wrong with the call.
fn unknown_format(wrong_call: &clap::Error) -> Option<&String> {
    let ContextValue::String(argument) = wrong_call.get(ContextKind::InvalidArg)? else {
        return None;
    };
    let ContextValue::String(word) = wrong_call.get(ContextKind::InvalidValue)? else {
        return None;
    };
    // `encode` refuses `cube`, which is a format all the same.
    let is_unknown = !word.is_empty() && word.parse::<Format>().is_err();
    (argument.contains("<FORMAT>") && is_unknown).then_some(word)
}

/// clap suggests nothing here, since any word could be the name of a file.
fn misspelt_command<'a>(parser: &'a Command, word: &str) -> Option<&'a str> {
    if parser.find_subcommand(word).is_some() {
        return None;
    }
    let names = parser.get_subcommands().map(Command::get_name);
    let (distance, name) =
        names.map(|name| (strsim::damerau_levenshtein(word, name), name)).min()?;
    // One slip is allowed for each four letters of the name.
    let is_close = distance <= name.len().div_ceil(4);
    (is_close && !Path::new(word).exists()).then_some(name)
}
