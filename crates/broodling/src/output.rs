//! What commands print. A closed pipe doesn't turn it into a failure.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use content::Problem;

/// A reader that has gone, as `head` does, has had all that it wants.
pub(crate) fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

pub(crate) fn print_line(line: impl std::fmt::Display) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    unless_closed(writeln!(out, "{line}").and_then(|()| out.flush()))
}

/// A line for standard error, which nobody need be reading.
pub(crate) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", text::printable(line));
}

/// Each problem with its source line, and a blank line after it.
pub(crate) fn write_problems(out: impl Write, problems: &[Problem]) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    let written = problems.iter().try_for_each(|problem| writeln!(out, "{problem}\n"));
    unless_closed(written.and_then(|()| out.flush()))
}

/// "1 error", "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    creature::counted(count as i64, noun)
}

/// A path as it is typed in a command.
pub(crate) fn for_shell(path: &Path) -> String {
    let path = text::printable(&path.to_string_lossy());
    let is_plain =
        path.chars().all(|letter| letter.is_alphanumeric() || "/\\:._-".contains(letter));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
