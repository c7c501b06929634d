//! The plain front end: lines alone, for a screen reader or a script.

mod answer;
pub(crate) mod stdio;

use std::io::{self, Write};

use creature::{FrontEndAction, Menu, Side};
use text::printable;

use self::answer::interpret;
use crate::listing::{belongings, menu_lines, write_collection};
use crate::{Playable, StepReport};

/// Asks and answers until the game is over or `next_line` has no more.
pub fn play_in_lines(
    game: &mut dyn Playable,
    next_line: &mut dyn FnMut() -> Option<String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut step = game.opening();
    loop {
        write_step(out, &step, game)?;
        if matches!(step.request, Some(FrontEndAction::Quit | FrontEndAction::Trail)) {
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

fn write_step(out: &mut dyn Write, step: &StepReport, game: &dyn Playable) -> io::Result<()> {
    for line in step.lines() {
        writeln!(out, "{}", printable(line))?;
    }
    match (step.request, game.campaign()) {
        (Some(FrontEndAction::Collection), Some(campaign)) => {
            write_collection(out, campaign, game.rules())
        }
        _ => Ok(()),
    }
}

/// What the full screen shows in its bars.
fn write_situation(out: &mut dyn Write, game: &dyn Playable) -> io::Result<()> {
    let (rules, master) = (game.rules(), game.master());
    let parts: Vec<String> = if let Some(arena) = game.arena() {
        let describe = |side| {
            let fighter = arena.fighter(side, master)?;
            let conditions: String =
                arena.conditions(side).map(|special| format!(", {}", special.state())).collect();
            Some(format!("{} {}/{}{conditions}", fighter.name, fighter.health, fighter.health_pool))
        };
        Side::BOTH.into_iter().filter_map(describe).collect()
    } else if let Some(campaign) = game.campaign().filter(|campaign| campaign.is_day_menu()) {
        let place = campaign.region(rules).map(|rival| rival.place.clone());
        let weather = campaign.weather(rules).map(|weather| weather.name.clone());
        [Some(format!("Day {}", campaign.day)), place, weather, Some(belongings(master, rules))]
            .into_iter()
            .flatten()
            .collect()
    } else {
        return Ok(());
    };
    if parts.is_empty() { Ok(()) } else { writeln!(out, "[{}]", printable(&parts.join("; "))) }
}

fn write_menu(out: &mut dyn Write, menu: &Menu) -> io::Result<()> {
    let text: String = menu_lines(menu).iter().map(|line| printable(line) + "\n").collect();
    out.write_all((text + "> ").as_bytes())?;
    out.flush()
}
