//! The plain face: lines alone, for a screen reader or a script.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;

use creature::{Choice, Menu, Request, Side};
use text::printable;
use unicode_normalization::UnicodeNormalization;

use crate::listing::{belongings, write_collection};
use crate::{Game, Step};

/// In bytes. The rest of a longer line is skipped.
const LONGEST_LINE: u64 = 4096;

/// Plays on standard input and output. Ctrl-C is the same as the end of input.
pub(crate) fn run(game: &mut dyn Game) -> io::Result<()> {
    let (sender, lines) = mpsc::channel();
    end_on_signal(sender.clone())?;
    // A blocked read can't be interrupted, so a thread waits in it, for one line at a time.
    let mut next_line = || {
        let sender = sender.clone();
        thread::spawn(move || sender.send(read_line(&mut io::stdin().lock())));
        lines.recv().ok().flatten()
    };
    match converse(game, &mut next_line, &mut io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

#[cfg(unix)]
fn end_on_signal(sender: Sender<Option<String>>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(None)));
    Ok(())
}

#[cfg(not(unix))]
fn end_on_signal(_: Sender<Option<String>>) -> io::Result<()> {
    // Windows ends a console read at Ctrl-C, so it is enough that the process survives it.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Default::default()).map(drop)
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|length| *length > 0)?;
    if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(text::decode(&line).unwrap_or_else(|_| String::from_utf8_lossy(&line).into()))
}

/// Asks and answers until the game is over or `next_line` has no more.
pub fn converse(
    game: &mut dyn Game,
    next_line: &mut dyn FnMut() -> Option<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut step = game.opening();
    loop {
        write_step(out, &step, game)?;
        if matches!(step.request, Some(Request::Quit | Request::Trail)) {
            return out.flush();
        }
        let menu = game.menu();
        writeln!(out)?;
        write_situation(out, game)?;
        let answer = loop {
            write_menu(out, &menu)?;
            let line = next_line();
            // A script's answers are not echoed, so the prompt's line needs ending.
            writeln!(out)?;
            let Some(line) = line else { return out.flush() };
            match interpret(&line, &menu.choices) {
                Ok(answer) => break answer,
                Err(advice) => writeln!(out, "{}", printable(&advice))?,
            }
        };
        step = game.answer(&answer);
    }
}

fn write_step(out: &mut dyn Write, step: &Step, game: &dyn Game) -> io::Result<()> {
    for line in step.lines() {
        writeln!(out, "{}", printable(line))?;
    }
    match (step.request, game.world()) {
        (Some(Request::Collection), Some(world)) => write_collection(out, world, game.rules()),
        _ => Ok(()),
    }
}

/// What the full screen shows in its bars.
fn write_situation(out: &mut dyn Write, game: &dyn Game) -> io::Result<()> {
    let (rules, master) = (game.rules(), game.master());
    let parts: Vec<String> = if let Some(arena) = game.arena() {
        let describe = |side| {
            let fighter = arena.fighter(side, master)?;
            let conditions: String =
                arena.conditions(side).map(|special| format!(", {}", special.state())).collect();
            Some(format!("{} {}/{}{conditions}", fighter.name, fighter.health, fighter.health_pool))
        };
        Side::BOTH.into_iter().filter_map(describe).collect()
    } else if let Some(world) = game.world().filter(|world| world.is_day_menu()) {
        let place = world.region(rules).map(|rival| rival.place.clone());
        let weather = world.weather(rules).map(|weather| weather.name.clone());
        [Some(format!("Day {}", world.day)), place, weather, Some(belongings(master, rules))]
            .into_iter()
            .flatten()
            .collect()
    } else {
        return Ok(());
    };
    if parts.is_empty() { Ok(()) } else { writeln!(out, "[{}]", printable(&parts.join("; "))) }
}

fn write_menu(out: &mut dyn Write, menu: &Menu) -> io::Result<()> {
    let mut text = printable(&menu.text) + "\n";
    for (choice, number) in menu.choices.iter().zip(1..) {
        let note =
            if choice.note.is_empty() { String::new() } else { format!(" ({})", choice.note) };
        text += &printable(&format!("{number}) {}{note}", choice.label));
        text += "\n";
    }
    out.write_all((text + "> ").as_bytes())?;
    out.flush()
}

/// The id of the choice that a line means, or advice on answering.
fn interpret(line: &str, choices: &[Choice]) -> Result<String, String> {
    if choices.is_empty() {
        return Ok(line.trim().into());
    }
    let typed = folded(line);
    let number = typed.trim_end_matches([')', '.']).parse::<usize>().ok();
    if let Some(choice) = number.and_then(|number| choices.get(number.checked_sub(1)?)) {
        return Ok(choice.id.clone());
    }
    let starts = |choice: &&Choice| {
        folded(&format!("{} ({})", choice.label, choice.note)).starts_with(&typed)
    };
    let mut matching: Vec<_> = choices.iter().filter(starts).collect();
    if matching.iter().any(|choice| folded(&choice.label) == typed) {
        matching.retain(|choice| folded(&choice.label) == typed);
    }
    match matching[..] {
        [only] if !typed.is_empty() => Ok(only.id.clone()),
        [first, second, ..] if !typed.is_empty() => Err(format!(
            "That could be {} or {}. Type more of it, or its number.",
            first.label, second.label
        )),
        _ => Err(format!("Type a number from 1 to {}, or the start of a choice.", choices.len())),
    }
}

/// Text without differences of case, width or the way that accents are stored.
fn folded(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use creature::Choice;

    use super::{interpret, read_line};

    #[test]
    fn an_answer_is_a_number_or_the_start_of_a_label() {
        let labels = ["Revive", "Release", "Zoé", "Zoéline", "7up"];
        let choices = labels.map(|label| Choice::new(label, label));
        for (typed, meant) in [
            (" 2\r\n", "Release"),
            ("２", "Release"),
            ("1)", "Revive"),
            ("REV", "Revive"),
            ("zoe\u{301}", "Zoé"),
            ("ZOÉL", "Zoéline"),
            ("7", "7up"),
        ] {
            assert_eq!(interpret(typed, &choices).as_deref(), Ok(meant), "{typed:?}");
        }
        for typed in ["", "0", "6", "-1", "re", "vive", "99999999999999999999999"] {
            assert!(interpret(typed, &choices).is_err(), "{typed:?}");
        }
    }

    #[test]
    fn a_long_line_is_one_answer_and_old_encodings_are_read() {
        let bytes = [&[b'x'; 10_000][..], b"\nZo\xE9\r\n\xEF\xBB\xBFlast"].concat();
        let mut input = &bytes[..];
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut input)).collect();
        assert_eq!(lines[1..], ["Zoé\n", "last"]);
    }
}
