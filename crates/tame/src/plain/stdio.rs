//! Connects the plain front end to standard input and output.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::play_in_lines;
use crate::Playable;

/// In bytes. The rest of a longer line is skipped.
const LONGEST_LINE: u64 = 4096;

/// Plays on standard input and output. Ctrl-C is the same as the end of input.
pub(crate) fn run(game: &mut dyn Playable) -> io::Result<()> {
    let (sender, lines) = mpsc::channel();
    end_on_signal(sender.clone())?;
    // A blocked read can't be interrupted, so a thread waits in it, for one line at a time.
    let mut next_line = || {
        let sender = sender.clone();
        thread::spawn(move || sender.send(read_line(&mut io::stdin().lock())));
        lines.recv().ok().flatten()
    };
    match play_in_lines(game, &mut next_line, &mut io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn end_on_signal(sender: Sender<Option<String>>) -> io::Result<()> {
    stop::watch()?;
    thread::spawn(move || {
        stop::wait();
        sender.send(None)
    });
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|length| *length > 0)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(encoding::decode(&line).unwrap_or_else(|_| String::from_utf8_lossy(&line).into()))
}

#[cfg(test)]
mod tests {
    use super::read_line;

    #[test]
    fn a_long_line_is_one_answer_and_old_encodings_are_read() {
        let bytes = [&[b'x'; 10_000][..], b"\nZo\xE9\r\n\xEF\xBB\xBFlast"].concat();
        let mut input = &bytes[..];
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input)).collect();
        assert_eq!(lines[1..], ["Zoé\n", "last"]);
    }
}
