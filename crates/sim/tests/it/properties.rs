//! What holds for any level and any buttons.

use broodling_sim::game::{Collidable, Tile, VariableId};
use broodling_sim::{Buttons, Command, Inputs, Num, Playback, Rect, Thing, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::play::begin;
use crate::random_games::{self, Case, MECHANICS};

const MECHANICS_INPUTS: &str = include_str!("../fixtures/mechanics.inputs");

fn case() -> impl Strategy<Value = Case> {
    prop_oneof![random_games::case(false), random_games::case(true)]
}

/// These go, or are spawned, where they are sent, whatever is in the way.
const UNSTOPPED: [&str; 8] = ["gnat", "lift", "shot", "dart", "blade", "halo", "moon", "raft"];

impl Case {
    fn world(&self, walking: &str) -> World {
        begin(&self.game("", walking), "").0
    }

    fn ticks(&self) -> impl Iterator<Item = Command> {
        self.buttons().map(|held| Command::Tick(held.map(Buttons)))
    }
}

/// Takes a tick, after giving the first answer that an open dialog allows.
fn step(world: &mut World, tick: Command) {
    if let Some(prompt) = world.prompt() {
        let choice = prompt.choosable.iter().position(|open| *open).map(|place| place as u32);
        world.step(Command::Answer(choice)).unwrap();
    }
    world.step(tick).unwrap();
}

/// Positions are printed to a millionth, so a box is drawn in by a little more than that.
fn inner_edges(rect: Rect) -> [Num; 4] {
    let hair = Num::from_millionths(10);
    [rect.x + hair, rect.y + hair, rect.x + rect.width - hair, rect.y + rect.height - hair]
}

fn is_in_a_wall(world: &World, thing: Thing) -> bool {
    let ground = &world.game()[world.level()].ground;
    let [left, top, right, bottom] = inner_edges(thing.rect());
    let in_tile = (0..).zip(&ground.tiles).any(|(cell, tile)| {
        let [x, y] = [cell % 16 * 16, cell / 16 * 16].map(Num::whole);
        let side = Num::whole(16);
        let overlaps = left < x + side && x < right && top < y + side && y < bottom;
        let half = Num::whole(8);
        let under = |run: Num, foot| y + side - bottom < foot + run.min(side) * Num::ratio(1, 2);
        match world.game()[*tile].kind {
            Tile::Solid => overlaps,
            Tile::SlopeUp => overlaps && right - x + (bottom - y) > side,
            Tile::SlopeDown => overlaps && bottom - y > left - x,
            Tile::GentleUpLow => overlaps && under(right - x, Num::ZERO),
            Tile::GentleUpHigh => overlaps && under(right - x, half),
            Tile::GentleDownHigh => overlaps && under(x + side - left, half),
            Tile::GentleDownLow => overlaps && under(x + side - left, Num::ZERO),
            Tile::Empty | Tile::OneWay | Tile::Ladder => false,
        }
    });
    in_tile || left < Num::ZERO || right > Num::whole(256)
}

fn overlap(a: Thing, b: Thing) -> bool {
    let (a, b) = (inner_edges(a.rect()), inner_edges(b.rect()));
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

fn hashes(world: &mut World, ticks: &[Command]) -> Vec<u64> {
    let hash_after = |tick: &Command| {
        step(world, *tick);
        world.hash()
    };
    ticks.iter().map(hash_after).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), max_shrink_iters: 300, failure_persistence: None, ..ProptestConfig::with_cases(40) })]

    #[test]
    fn nothing_ends_a_tick_in_a_wall_or_moves_into_a_solid(case in case()) {
        let mut world = case.world("40");
        for tick in case.ticks() {
            let before = world.clone();
            step(&mut world, tick);
            let game = world.game();
            let earlier = |now: Thing| before.things().find(|it| it.serial() == now.serial() && it.object() == now.object());
            for thing in world.things().filter(|it| !UNSTOPPED.contains(&game[it.object()].id.as_str())) {
                prop_assert!(!is_in_a_wall(&world, thing), "{} at tick {}: {:?}", game[thing.object()].id, world.tick(), thing.rect());
            }
            for hero in world.things().filter(|it| it.player().is_some() && !it.has_mercy()) {
                for solid in world.things().filter(|it| game[it.object()].collidable == Collidable::Yes) {
                    let were_apart = earlier(hero).zip(earlier(solid)).is_some_and(|(a, b)| !overlap(a, b));
                    prop_assert!(!(were_apart && overlap(hero, solid)), "in a {} at tick {}", game[solid.object()].id, world.tick());
                }
            }
        }
    }

    /// Past 32 kinds of interest, grids find the touches instead of the sweep.
    #[test]
    fn many_kinds_of_interest_change_no_touch(case in case()) {
        let with_bystanders = |has_rules| {
            let rule = |n| if has_rules { format!("onCollide: {{ with: 'x{n}', action: 'remove' }}") } else { String::new() };
            let bystanders: String = (0..33).map(|n| format!("x{n}: {{ type: 'hitbox', {} }},", rule(n))).collect();
            let rules = "onCollide: [{ with: 'enemy', location: 'left', action: 'push', payload: { y: -150 } }, { with: 'any', every: 0, action: 'add', payload: { variable: 'coins', amount: 1 } }]";
            let mut world = case.world(&format!("40, {rules} }}, {bystanders} unused: {{ type: 'hitbox'"));
            let after = |tick| {
                step(&mut world, tick);
                (world.variables().to_vec(), world.things().map(|it| it.rect()).collect::<Vec<_>>())
            };
            case.ticks().map(after).collect::<Vec<_>>()
        };
        prop_assert_eq!(with_bystanders(false), with_bystanders(true));
    }

    #[test]
    fn no_figure_that_a_variable_can_hold_overflows(case in case(), figure in prop::sample::select(vec![i64::MIN, -1, 0, 1, 5_000_000_000_000, i64::MAX]), action in any::<prop::sample::Index>()) {
        let actions = [
            "{ action: 'push', payload: { x: 'big', y: 'big' } }",
            "{ action: 'teleport', payload: { x: 'big', y: 'big' } }",
            "{ action: 'spawn', payload: { object: 'bat', x: 'big', y: 'big' } }",
            "{ action: 'jump', payload: 'big' }",
            "{ action: 'modify', payload: { stat: 'speed', times: 'big' } }",
            "{ action: 'modify', payload: { stat: 'gravity', times: 'big', seconds: 'big' } }",
            "{ action: 'modify', payload: { stat: 'size', times: 'big' } }",
            "{ action: 'modify', payload: { stat: 'jumpHeight', to: 'big' } }",
            "{ action: 'push', payload: { away: 'big' } }",
            "{ action: 'move', payload: { x: 'big', y: 'big', speed: 'big' } }",
            "{ action: 'shoot', payload: { toward: 'enemy', angle: 'big', speed: 'big' } }",
            "{ action: 'spawn', payload: { object: 'coin', ahead: 'big', attach: true } }",
        ];
        let rule = |target| format!("{{ when: {{ time: 0 }}, every: 0.5, do: {}, target: '{target}' }} }}", action.get(&actions).trim_end_matches('}'));
        let triggers = ["player", "lift", "crate", "bat", "turret"].map(rule).join(",");
        let keys = format!("variables: {{ big: 0 }}, triggers: [{triggers}],");
        let (mut world, _) = begin(&Case { speed: 120, players: 1, ..case.clone() }.game(&keys, "40"), "");
        let big = world.game().variables.iter().position(|variable| variable.name == "big").unwrap();
        world.step(Command::Set(VariableId::new(big), Num::from_millionths(figure))).unwrap();
        hashes(&mut world, &case.ticks().take(100).collect::<Vec<_>>());
        prop_assert!(world.things().all(|thing| thing.rect().x.round().abs() <= 4_100_000));
    }
}

/// Each of these figures at each extreme, which random draws would seldom cover.
#[test]
fn no_figure_of_movement_overflows() {
    let stats = "acceleration friction airControl maxFall airJumps fallGravity jumpCut wallJump.push \
        wallJump.height runSpeed slideSpeed glideSpeed dash.speed dash.seconds dash.charges";
    let modify = |stat| format!("{{ action: 'modify', payload: {{ stat: '{stat}', to: 'big' }} }}");
    let set =
        |name| format!("{{ action: 'set', payload: {{ variable: '{name}', value: 'big' }} }}");
    let steps = stats.split_whitespace().map(modify);
    let steps = steps.chain(["player.vx", "player.vy", "ball.vx", "guard.vy"].map(set));
    let rule = |(n, step)| {
        format!("{{ when: 'which == {n}', every: 0.5, target: 'player', do: [{step}] }},")
    };
    let triggers: Vec<String> = steps.enumerate().map(rule).collect();
    let keys = format!("{{ variables: {{ big: 0, which: -1 }}, triggers: [{}],", triggers.concat());
    let (first, _) = begin(&MECHANICS.replacen('{', &keys, 1), MECHANICS_INPUTS);
    let id = |name| {
        VariableId::new(first.game().variables.iter().position(|it| it.name == name).unwrap())
    };
    for (which, figure) in (0..triggers.len() as i64).flat_map(|n| [(n, Num::MAX), (n, -Num::MAX)])
    {
        let mut world = first.clone();
        world.step(Command::Set(id("which"), Num::whole(which))).unwrap();
        world.step(Command::Set(id("big"), figure)).unwrap();
        Playback::new(Inputs::parse(MECHANICS_INPUTS).unwrap())
            .run(&mut world, Some(220), |_| {})
            .unwrap();
        assert!(world.things().all(|thing| thing.rect().x.round().abs() <= 4_100_000), "{which}");
    }
}

/// A browser test plays the same in WebAssembly, and shows little unless it comes to every rule.
#[test]
fn the_game_of_mechanics_fires_every_rule_of_its_own() {
    let (mut world, mut playback) = begin(MECHANICS, MECHANICS_INPUTS);
    let game = world.game().clone();
    let labels = game.rules.iter().map(|rule| &rule.label);
    let mut unfired: Vec<&String> = labels.filter(|it| it.contains("game.json")).collect();
    assert!(unfired.len() > 10);
    world.trace_rules(true);
    let note = |world: &World| {
        unfired.retain(|label| world.fired_rules().iter().all(|it| game[it.rule].label != **label))
    };
    playback.run(&mut world, None, note).unwrap();
    assert_eq!(unfired, [""; 0]);
}

#[test]
fn the_hash_tells_apart_what_the_printed_state_does_not_and_ignores_the_tick() {
    let after = |inputs| {
        crate::play::on_floor(
            "objects: { hero: { actions: 'shoot' }, shot: { lifetime: 0.01 } }",
            "@",
            inputs,
        )
        .world
        .hash()
    };
    assert_ne!(after("5 -; 1 shoot; 5 -"), after("11 -"));
    assert_eq!(after("5 -; 1 shoot; 50 -"), after("11 -"));
}
