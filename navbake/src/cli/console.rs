//! What the program says: results on stdout, everything else on stderr.
//!
//! Names in levels are other people's text, so control characters never reach the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Serialize;

pub(crate) const DENIED: &str = "error: --deny-warnings is on, so no mesh was written";

/// Prints a result and a line end.
pub(crate) fn print(text: impl Display) -> Result<()> {
    write_result(&printable(text))
}

/// Prints one JSON object on one line.
pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    write_result(&serde_json::to_string(value)?)
}

/// Prints a warning.
pub(crate) fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Prints an error, with those of its causes that it does not already mention.
pub(crate) fn error(error: &anyhow::Error) {
    let mut message = String::from("error");
    for cause in error.chain().map(crate::advice::of_error) {
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    note(message);
}

/// Prints a remark that is no part of the result.
pub(crate) fn note(message: impl Display) {
    // With stderr gone there is nowhere left to report the failure.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Exit 0 for yes and 1 for no.
pub(crate) fn answer(yes: bool) -> ExitCode {
    ExitCode::from(u8::from(!yes))
}

/// A reader that stops early, as `head` does, is not an error.
fn write_result(line: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{line}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A user's name for something, kept to one line so that it cannot pass for the program's own words.
pub(crate) fn one_line(text: &str) -> String {
    text.replace('\n', "\\n")
}

fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
