//! What the bare command offers. To add to it, add an entry to `entries`.

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use view::{CommandMenu, MenuAction, MenuEntry};

use crate::builtin::{self, BuiltIn};
use crate::{Cli, output};

fn entries() -> Vec<MenuEntry> {
    let (examples, games): (Vec<_>, Vec<_>) = builtin::GAMES.iter().partition(|it| it.is_example());
    let about = "Draw and play a game of your own, in your browser.";
    let mut entries = vec![command("Make a game", about, &["edit", studio_folder()])];
    entries.extend(games.into_iter().map(game));
    entries.extend([
        command("Tame", "Catch, train and battle creatures, day by day.", &["tame"]),
        command("The pound", "Adopt an egg in your browser, and keep it alive.", &["serve"]),
        MenuEntry {
            label: "Examples".to_owned(),
            about: "One small game for each thing that the engine can do.".to_owned(),
            action: MenuAction::List(examples.into_iter().map(game).collect()),
        },
    ]);
    entries
}

/// The game that is here, or else a folder that is the same each time.
fn studio_folder() -> &'static str {
    if Path::new(project::MAIN_FILE).is_file() { "." } else { "my-game" }
}

fn command(label: &str, about: &str, args: &[&str]) -> MenuEntry {
    let action = MenuAction::Command(args.iter().map(ToString::to_string).collect());
    MenuEntry { label: label.to_owned(), about: about.to_owned(), action }
}

fn game(game: &BuiltIn) -> MenuEntry {
    let name = game.name.rsplit('/').next().unwrap_or_default().replace('-', " ");
    let mut letters = name.chars();
    let label: String =
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
    command(&label, &game.about(), &["play", &game.argument()])
}

/// Asks what to do and does it, or prints the help where nobody can be asked.
pub(crate) fn run() -> anyhow::Result<ExitCode> {
    if !terminal::is_interactive() {
        output::print_line(Cli::command().render_help())?;
        return Ok(ExitCode::SUCCESS);
    }
    let background = content::from_json(BACKGROUND)?;
    let Some(args) = CommandMenu::open(background)?.ask("Broodling", &entries())? else {
        return Ok(ExitCode::SUCCESS);
    };
    if args[0] == "edit" {
        output::note(&format!("You can also open this game with `broodling {}`.", args.join(" ")));
    }
    Cli::parse_from(["broodling".to_owned()].into_iter().chain(args)).run()
}

const BACKGROUND: &str = r"{ camera: { mode: 'fixed' }, levels: [{ rows: [
    '', '', '', '', '', '', '',
    '                  F ',
    ' @               ###',
    '##\\             /###',
    '###\\           /####',
    '####################'] }] }";
