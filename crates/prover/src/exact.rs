//! Trying every button on every tick, until no new state is left.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use sim::game::{Ability, Action, Condition, Game, MAX_PLAYERS};
use sim::{Button, Buttons, Command, Snapshot};

use crate::runner::{Runner, Status, answers};

const MOST_BYTES: usize = 128 << 20;
/// With more ways to hold the buttons than this, there is no hope of an end.
const MOST_CHOICES: usize = 1 << 12;

pub(crate) enum Exhaustion {
    Won(Vec<Command>),
    /// None of this many states wins.
    RanOut(usize),
    GaveUp,
}

/// Whether the seed can change what a rule does.
pub(crate) fn uses_chance(game: &Game) -> bool {
    game.conditions().any(|condition| matches!(condition, Condition::Chance(_)))
}

/// Every way for one player to hold the buttons that can differ in its effect.
fn one_players_choices(game: &Game) -> Vec<Buttons> {
    let is_watched = |button| game.rules.iter().any(|rule| rule.button == Some(button));
    let exists = |wanted: Ability| {
        game.objects.iter().any(|object| object.abilities.contains(&wanted))
            || game
                .actions()
                .any(|it| matches!(it, Action::Allow { ability, .. } if *ability == wanted))
    };
    let has_spares = !game.party.is_empty()
        || game.levels.iter().any(|level| !level.assume.party.is_empty())
        || game.levels.iter().flat_map(|level| &level.placements).any(|it| it.player.is_some())
        || game.actions().any(|it| matches!(it, Action::Collect(_) | Action::Become { .. }));
    let is_idle = |button| match button {
        _ if is_watched(button) => false,
        Button::Shoot => !exists(Ability::Shoot),
        Button::Dash => !exists(Ability::Dash),
        Button::Switch => !has_spares,
        _ => false,
    };
    // Left and right cancel out. Up and down don't quite, as down with jump drops through a floor.
    let cancels = |held: Buttons| {
        [Button::Left, Button::Right].iter().all(|button| held.has(*button) && !is_watched(*button))
    };
    let wastes = |held: Buttons| Button::ALL.into_iter().any(|it| held.has(it) && is_idle(it));
    (0..=u8::MAX).map(Buttons).filter(|held| !wastes(*held) && !cancels(*held)).collect()
}

fn choices(game: &Game, players: usize) -> Option<Vec<Command>> {
    let each = one_players_choices(game);
    let count = each.len().checked_pow(players as u32).filter(|count| *count <= MOST_CHOICES)?;
    let choice = |mut number: usize| {
        let mut held = [Buttons::NONE; MAX_PLAYERS];
        for buttons in &mut held[..players] {
            (*buttons, number) = (each[number % each.len()], number / each.len());
        }
        Command::Tick(held)
    };
    Some((0..count).map(choice).collect())
}

pub(crate) fn exhaust(runner: &mut Runner<'_>, root: &Snapshot, until: u64) -> Exhaustion {
    runner.restore(root);
    let game = runner.world.game();
    let has_fights = game.actions().any(|action| matches!(action, Action::Encounter(_)));
    let Some(ticks) =
        choices(game, runner.world.player_count()).filter(|_| !uses_chance(game) && !has_fights)
    else {
        return Exhaustion::GaveUp;
    };
    let mut seen = FxHashSet::from_iter([runner.world.hash()]);
    let mut steps: Vec<(usize, Command)> = vec![(0, ticks[0])];
    let mut open = VecDeque::from([(0, root.clone())]);
    while let Some((node, snapshot)) = open.pop_front() {
        if runner.spent() >= until || open.len() * snapshot.bytes() > MOST_BYTES {
            return Exhaustion::GaveUp;
        }
        runner.restore(&snapshot);
        for &command in answers(&runner.world).as_ref().unwrap_or(&ticks) {
            runner.restore(&snapshot);
            match runner.step(command) {
                Status::Reached => {
                    let way = std::iter::successors(Some((node, command)), |(node, _)| {
                        (*node != 0).then(|| steps[*node])
                    });
                    let mut commands: Vec<Command> = way.map(|(_, command)| command).collect();
                    commands.reverse();
                    return Exhaustion::Won(commands);
                }
                Status::Playing if seen.insert(runner.world.hash()) => {
                    open.push_back((steps.len(), runner.world.snapshot().clone()));
                    steps.push((node, command));
                    runner.states += 1;
                }
                _ => {}
            }
        }
    }
    Exhaustion::RanOut(seen.len())
}
