//! Sends what changed since the last frame, in as few bytes as is simple.

use std::io::{self, Write};

use crossterm::Command;
use crossterm::style::{SetBackgroundColor, SetForegroundColor};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const MODIFIERS: [(Modifier, &str); 6] = [
    (Modifier::BOLD, ";1"),
    (Modifier::DIM, ";2"),
    (Modifier::ITALIC, ";3"),
    (Modifier::UNDERLINED, ";4"),
    (Modifier::REVERSED, ";7"),
    (Modifier::CROSSED_OUT, ";9"),
];

/// The style that the terminal is writing in.
#[derive(Default)]
struct CellStyle {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

pub(crate) fn paint(old: &Buffer, new: &Buffer, output: &mut Vec<u8>) -> io::Result<()> {
    let mut pen = CellStyle::default();
    let mut cursor = None;
    for (x, y, cell) in old.diff(new) {
        if cursor != Some((x, y)) {
            write!(output, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        pen.write(cell, output)?;
        // Terminals disagree on the width of some letters, so the cursor is placed anew after one.
        let is_narrow = cell.symbol().chars().all(|c| c < '\u{300}' || ('─'..='▟').contains(&c));
        cursor = is_narrow.then_some((x + 1, y));
    }
    if !output.is_empty() {
        output.extend(b"\x1b[0m");
    }
    Ok(())
}

impl CellStyle {
    fn write(&mut self, cell: &Cell, output: &mut Vec<u8>) -> io::Result<()> {
        if cell.modifier != self.modifier {
            let codes = MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier));
            write!(output, "\x1b[0{}m", codes.map(|(_, code)| *code).collect::<String>())?;
            *self = Self { modifier: cell.modifier, ..Self::default() };
        }
        // Two equal pixels need one colour, and a space leaves no seam between the rows.
        let is_flat = cell.symbol() == "▀" && cell.fg == cell.bg && cell.fg != Color::Reset;
        let symbol = if is_flat { " " } else { cell.symbol() };
        if cell.fg != self.fg && (symbol != " " || !cell.modifier.is_empty()) {
            self.fg = cell.fg;
            append(&SetForegroundColor(cell.fg.into_crossterm()), output)?;
        }
        if cell.bg != self.bg {
            self.bg = cell.bg;
            append(&SetBackgroundColor(cell.bg.into_crossterm()), output)?;
        }
        output.write_all(symbol.as_bytes())
    }
}

fn append(command: &impl Command, output: &mut Vec<u8>) -> io::Result<()> {
    let mut codes = String::new();
    command.write_ansi(&mut codes).map_err(io::Error::other)?;
    output.write_all(codes.as_bytes())
}
