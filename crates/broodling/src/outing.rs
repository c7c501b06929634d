//! Takes a save's collection into a game, and brings home what becomes of it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use content::Source;
use creature::{Master, Rules};
use sim::{Game, Outcome, Start};
use stage::{Options, Stage};
use tame::Session;

use crate::creature_args::{check_is_begun, read_save};
use crate::output::counted;
use crate::play::Player;
use crate::pound_link::PoundArgs;
use crate::reload::Reloader;

/// The collection of a save that is only read.
pub(crate) fn borrow(path: &Path, game: &Game) -> Result<Master> {
    let save = read_save(path, &rules_of(game))?;
    fit_for(game, &save.world.master)
}

/// Holds a save for a play, with the pound's news in it, and gives its collection.
pub(crate) fn hold(path: &Path, game: &Game, pound: &PoundArgs) -> Result<(Session, Master)> {
    check_is_begun(path)?;
    let rules = rules_of(game);
    let link = pound.link(&rules.care);
    let mut session = Session::for_outing(path, rules, getrandom::u64()?)?.with_pound(link);
    run_errands(&mut session);
    let master = fit_for(game, tame::Game::master(&session))?;
    Ok((session, master))
}

/// Sends the eggs that were found to the pound.
pub(crate) fn come_home(mut session: Session) -> Result<()> {
    run_errands(&mut session);
    let waiting = session.ties().eggs.len();
    if waiting > 0 {
        eprintln!("The save holds {} until the pound can be reached.", counted(waiting, "egg"));
    }
    session.close()?;
    Ok(())
}

fn run_errands(session: &mut Session) {
    session.run_errands().lines().for_each(|line| eprintln!("{}", text::printable(line)));
}

fn rules_of(game: &Game) -> Rules {
    game.creatures.as_ref().map(|creatures| creatures.rules.clone()).unwrap_or_default()
}

fn fit_for(game: &Game, master: &Master) -> Result<Master> {
    if !game.creatures.as_ref().is_some_and(|creatures| creatures.are_party) {
        eprintln!("warning: this game lacks \"creatures\": true, so its own hero is played");
    } else if !master.can_fight() {
        bail!("no creature in the save can fight; rest or revive them in `broodling tame`");
    }
    Ok(master.clone())
}

/// Writes what has changed on the stage to the save. False if nothing has.
pub(crate) fn keep_haul(stage: &mut Stage, session: &mut Session) -> Result<bool> {
    let Some(haul) = stage.take_haul() else { return Ok(false) };
    let key = |_| Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?));
    let eggs = (0..haul.eggs).map(key).collect::<Result<_>>()?;
    for notice in session.keep(haul.master, eggs, &haul.story).lines() {
        stage.notify(notice);
    }
    Ok(true)
}

/// The daily action Trail: the level that the save has reached. False if nothing was played.
pub(crate) fn walk_trail(source: Source, session: &mut Session, is_muted: bool) -> Result<bool> {
    let loaded = content::load(&source);
    let files = loaded.files.clone();
    let game = loaded.into_game()?;
    let start = Start {
        level: session.ties().trail.as_ref().and_then(|id| game.level_named(id)),
        collection: Some(tame::Game::master(session).clone()),
        ..Start::default()
    };
    let options =
        Options { start, skips_title: true, is_muted, can_quit: true, ..Options::default() };
    let mut stage = Stage::new(Arc::new(game), options);
    let player = Player {
        stage: &mut stage,
        progress: None,
        reloader: Some(Reloader::start(source, files)),
        on_ending: &|_| {},
        save: Some(session),
        stops_after_a_level: true,
    };
    player.play()?;
    let world = stage.world();
    let next = (world.outcome() != Outcome::Won).then(|| world.game()[world.level()].id.clone());
    session.reach_on_trail(next);
    Ok(world.tick() > 0)
}
