//! Takes a save's collection into a game, and brings home what becomes of it.
//!
//! Where a function takes `tell`, it calls that with each line that the player should read.

use std::path::Path;

use anyhow::{Result, bail};
use creature::{Master, Rules, counted};
use host::StorageError;
use sim::{Game, Outcome, Start, World};
use stage::SaveUpdate;
use tame::{PoundClient, Session};

use crate::unsaved;

/// The rules that a save is read by when it is played in this game.
pub fn rules_of(game: &Game) -> Rules {
    game.creatures.as_ref().map(|creatures| creatures.rules.clone()).unwrap_or_default()
}

/// Locks a save for a play, and brings the pound's news into it.
pub fn open(
    path: &Path,
    rules: Rules,
    pound: Box<dyn PoundClient>,
    tell: fn(&str),
) -> Result<Session> {
    let mut session = Session::for_level(path, rules, getrandom::u64()?)?.with_pound(pound);
    session.sync_with_pound().lines().for_each(tell);
    Ok(session)
}

/// Sees that the save is written, then sends the eggs that were found to the pound, and lets go.
pub fn close(mut session: Session, tell: fn(&str)) -> Result<()> {
    let was_unsaved = session.is_unsaved();
    let asked = unsaved::rescue(&mut session);
    session.sync_with_pound().lines().for_each(tell);
    let waiting = session.links().eggs.len();
    if let Some(file) = session.close()?.filter(|_| was_unsaved) {
        tell(&format!("Saved in {file}."));
    }
    if waiting > 0 {
        let eggs = counted(waiting as i64, "egg");
        tell(&format!("The save holds {eggs} until the pound can be reached."));
    }
    Ok(asked?)
}

/// The collection to start the game with. It is refused if it would leave nobody to play.
pub fn collection_for(game: &Game, master: &Master, tell: fn(&str)) -> Result<Master> {
    if !game.creatures.as_ref().is_some_and(|creatures| creatures.are_party) {
        tell("warning: this game lacks \"creatures\": true, so its own hero is played");
    } else if !master.can_fight() {
        bail!("no creature in the save can fight; rest or revive them in `broodling tame`");
    }
    Ok(master.clone())
}

/// How the daily action Trail starts: at the level that the save has reached.
pub fn trail_start(session: &Session, game: &Game) -> Start {
    Start {
        level: session.links().trail.as_ref().and_then(|id| game.level_named(id)),
        collection: Some(tame::Playable::master(session).clone()),
        ..Start::default()
    }
}

/// Notes where the next Trail starts. After a win, that is the beginning again.
pub fn leave_trail(session: &mut Session, world: &World) {
    let next = (world.outcome() != Outcome::Won).then(|| world.game()[world.level()].id.clone());
    session.reach_on_trail(next);
}

/// If the file can't be written, the session keeps the update for its next write and says so.
pub(crate) fn update(
    session: &mut Session,
    update: &SaveUpdate,
) -> Result<Vec<String>, StorageError> {
    let key = |_| Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?));
    let eggs = (0..update.eggs).map(key).collect::<Result<_, getrandom::Error>>();
    let eggs = eggs.map_err(|cause| StorageError::new("can't make an egg's key".into(), cause))?;
    Ok(session.keep(update.master.clone(), eggs, &update.story).lines().map(Into::into).collect())
}
