//! What an `impossible` verdict takes for granted, where players could have it otherwise.

use sim::World;
use sim::game::LevelId;

use crate::Prover;
use crate::bound::{self, Leeway};

/// Each setting that is tried by itself costs a bound. Any further ones are all named.
const MOST_TRIED: usize = 12;

/// Words to follow the reason, or none if the level is impossible however it is played.
pub(crate) fn describe(prover: &Prover, level: LevelId) -> String {
    let (engine, game) = (prover.engine(), prover.engine().game());
    let quoted = |name: &str| format!("\"{name}\"");
    let worlds: Vec<World> = prover.starts(level).iter().map(|start| prover.world(start)).collect();
    let withheld = withheld(&worlds, Leeway::full(game));
    let mut conditions = Vec::new();
    let names: Vec<_> = withheld.settings.iter().map(|id| quoted(&game[*id].name)).collect();
    match &names[..] {
        [] => {}
        [name] => conditions
            .push(format!("with the setting {name} at its default, which a player can change")),
        [most @ .., last] => conditions.push(format!(
            "with the settings {} and {last} at their defaults, which a player can change",
            most.join(", ")
        )),
    }
    if withheld.creatures {
        conditions.push("without a save's creatures".to_owned());
    }
    let doors: Vec<_> =
        engine.doors_into(level).iter().flatten().map(|at| quoted(&game[*at].name)).collect();
    if engine.entrances(level).is_empty() && !doors.is_empty() {
        conditions.push(format!(
            "from the level's own start, not for arriving at {}",
            doors.join(" or ")
        ));
    }
    if engine.is_entered_by_exits(level) {
        conditions
            .push("when it is started by itself, not for walking in from another level".to_owned());
    }
    let others =
        if worlds.len() > 1 { "; it can't be won from its other entrances either" } else { "" };
    match conditions.join(", and ") {
        none if none.is_empty() => others.to_owned(),
        some => format!("{others}; this holds only {some}"),
    }
}

/// The part of `offered` that the bound can't allow and still rule out a win from each world.
fn withheld(worlds: &[World], offered: Leeway) -> Leeway {
    let holds = |leeway: &Leeway| {
        worlds
            .iter()
            .all(|it| bound::find(it, leeway).is_some_and(|bound| bound.obstacle.is_some()))
    };
    let (mut allowed, mut withheld) = (Leeway::default(), Leeway::default());
    if offered.settings.is_empty() && !offered.creatures || holds(&offered) {
        return withheld;
    }
    for (place, setting) in offered.settings.into_iter().enumerate() {
        allowed.settings.push(setting);
        if place >= MOST_TRIED || !holds(&allowed) {
            withheld.settings.extend(allowed.settings.pop());
        }
    }
    withheld.creatures = offered.creatures && !holds(&Leeway { creatures: true, ..allowed });
    withheld
}
