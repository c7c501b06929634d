//! Random levels with random features: whatever is won, the bound must not call impossible.

use std::sync::atomic::AtomicU64;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use sim::{Start, World};

use super::*;
use crate::bound::find_with_fault;
use crate::runner::{Aim, Runner};
use crate::search::{Lens, Pass, Searcher};

const COLUMNS: usize = 26;
const ROWS: usize = 12;
const PIECES: &str = "##==HH/\\^^EEooSPLkDbfTXhBUCmgAwcrsOtWGev";
const OBJECTS: &str = "
    spring: {type: 'item', onCollide: {action: 'jump', target: 'other', payload: 84}},
    fan: {type: 'item', onCollide: {action: 'push', payload: {x: 260, y: -200}}},
    lift: {type: 'platform', action: {name: 'path', points: [{x: 40, y: -40}]}},
    door: {type: 'obstacle', height: 48},
    key: {type: 'item', onCollide: {do: [{action: 'remove', target: 'door'}, 'remove']}},
    boots: {type: 'item', onCollide: {do: [{action: 'modify', payload: {stat: 'jumpHeight', plus: 20}}, 'remove']}},
    feather: {type: 'item', onCollide: {action: 'grant', payload: 'double_jump'}},
    portal: {type: 'item', onCollide: {action: 'teleport', payload: {x: 210, y: 20}}},
    lava: {type: 'hitbox', height: 48, onCollide: 'kill'},
    hopper: {extends: 'walker', action: ['patrol', 'hop'], jumpHeight: 30},
    bat: {extends: 'walker', gravity: 0, action: {name: 'path', points: [{x: 0, y: -30}]}},
    lemming: {extends: 'walker', action: {name: 'patrol', turnAtLedges: false}},
    flag: {type: 'item', onCollide: 'checkpoint'},
    mushroom: {type: 'item', onCollide: {do: [{action: 'modify', payload: {stat: 'size', times: 1.5}}, 'remove']}},
    frog: {extends: 'hero', jumpHeight: 70, gravity: 0.7},
    egg: {type: 'item', onCollide: {action: 'collect', payload: 'frog'}},
    crate: {type: 'obstacle', gravity: 1},
    wand: {type: 'item', onCollide: {action: 'become', target: 'other', payload: {object: 'frog'}}},
    cart: {type: 'enemy', width: 20, height: 10, speed: 170, jumpHeight: 40, onCollide: 'control'},
    hare: {type: 'enemy', action: ['patrol', 'hop'], jumpHeight: 64, onCollide: 'control'},
    soda: {type: 'item', onCollide: {action: 'modify', payload: {stat: 'speed', times: 1.5}}},
    charm: {type: 'item', onCollide: {once: true, action: 'modify', payload: {stat: 'jumpHeight', times: 1.4}}},
    tonic: {type: 'item', returns: 0.5, onCollide: {do: [
        {action: 'modify', payload: {stat: 'jumpHeight', plus: 12, seconds: 1.2}}, 'remove']}},
    wild: {type: 'item', onCollide: {do: [{action: 'encounter', payload: 1}, 'remove']}},
    giant: {extends: 'hero', width: 18, height: 24, jumpHeight: 80},
    potion: {type: 'item', onCollide: {action: 'become', target: 'other', payload: {object: 'giant'}}},
    flea: {extends: 'walker', jumpHeight: 85, speed: 90},
    curse: {extends: 'walker', jumpHeight: 75, speed: 140, onDeath: 'become'}";
const LEGEND: &str =
    "{S: 'spring', P: 'fan', L: 'lift', D: 'door', k: 'key', b: 'boots', f: 'feather',
    T: 'portal', X: 'lava', h: 'hopper', B: 'bat', U: 'lemming', C: 'flag', m: 'mushroom', g: 'egg',
    A: 'crate', w: 'wand', c: 'cart', r: 'hare', s: 'soda', O: 'charm', t: 'tonic', W: 'wild',
    G: 'potion', e: 'flea', v: 'curse'}";
const HEROS_RULES: [&str; 4] =
    ["", "", "onKill: 'become',", "onDeath: {action: 'become', payload: {object: 'hero'}},"];
const ABILITIES: [&str; 7] =
    ["", "", "", ", 'dash'", ", 'double_jump'", ", 'wall_jump'", ", 'shoot'"];
const EXTRAS: [&str; 8] = [
    "",
    "",
    "",
    "party: ['hero'],",
    "players: 2,",
    "physics: {gravity: 500, maxFall: 120},",
    "view: {width: 96, height: 192}, camera: {mode: 'scroll', speed: 135},",
    "physics: {gravity: 2000},",
];

/// Stretches of ground at random heights, with pits between and things on and above them.
fn levels() -> impl Strategy<Value = (Vec<String>, String)> {
    let stretches = prop::collection::vec(
        (2..6usize, 1..8usize, prop_oneof![3 => Just(0), 2 => 3..11usize]),
        6,
    );
    let pieces = prop::collection::vec(
        (1..COLUMNS - 1, prop_oneof![Just(0), 0..6usize], 0..PIECES.len()),
        0..7,
    );
    let hero = (0..ABILITIES.len(), 0..EXTRAS.len(), 30..70u32, prop_oneof![Just(100), Just(25)]);
    // Without a goal every level is impossible, so even a generous bound has its spots checked.
    let twists = (0..HEROS_RULES.len(), prop_oneof![3 => Just('F'), 1 => Just(' ')]);
    (stretches, pieces, hero, twists).prop_map(|(stretches, pieces, hero, (rules, goal))| {
        let (ability, extra, jump, health) = hero;
        let heights =
            stretches.iter().flat_map(|&(width, height, pit)| [vec![height; width], vec![0; pit]]);
        let mut heights: Vec<usize> = heights.flatten().chain([3; COLUMNS]).take(COLUMNS).collect();
        heights[COLUMNS - 1] = heights[COLUMNS - 1].max(1);
        let row = |row: usize| {
            heights.iter().map(|it| if ROWS - row <= *it { '#' } else { ' ' }).collect()
        };
        let mut rows: Vec<Vec<char>> = (0..ROWS).map(row).collect();
        for (column, lift, piece) in pieces {
            rows[(ROWS - 1).saturating_sub(heights[column] + lift)][column] =
                PIECES.as_bytes()[piece].into();
        }
        for (column, piece) in [(0, '@'), (COLUMNS - 1, goal)] {
            rows[ROWS - 1 - heights[column]][column] = piece;
        }
        let rest = format!(
            "{} legend: {LEGEND}, objects: {{{OBJECTS},
            hero: {{{} jumpHeight: {jump}, health: {health}, actions: ['move', 'jump', 'climb'{}]}}}}",
            EXTRAS[extra], HEROS_RULES[rules], ABILITIES[ability]
        );
        (rows.iter().map(|row| row.iter().collect()).collect(), rest)
    })
}

/// Gives how many levels with a goal the bound called impossible, or the one that was won all the same.
fn check(fault: f64) -> Result<u32, TestError<(Vec<String>, String)>> {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|it| it.parse().ok()).unwrap_or(400);
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..Config::default()
    };
    let refuted = std::cell::Cell::new(0);
    TestRunner::new(config).run(&levels(), |(rows, rest)| {
        let world = World::new(game(&rows, &rest), &Start::default());
        let Some(bound) = find_with_fault(&world, fault) else { return Ok(()) };
        let Some((reason, _)) = bound.obstacle else { return Ok(()) };
        refuted.set(refuted.get() + u32::from(rows.iter().any(|row| row.contains('F'))));
        let (root, progress) = (world.snapshot().clone(), AtomicU64::new(0));
        let mut searcher = Searcher::new(&world);
        let mut runner = Runner::new(world, Aim::Complete(LevelId(0)), &progress);
        let lenses = &[Lens::Greedy, Lens::Broad, Lens::Fine];
        let win = searcher.run(
            &mut runner,
            &root,
            &Pass { lenses, seed: 0, until: 30_000, stall: u64::MAX },
        );
        prop_assert!(win.is_none(), "won, although {reason}");
        // Sharper than the verdict: the search must never even be where the bound says that no one can.
        let level = |area: &&crate::Area| area.top >= 0.0 && area.bottom <= 16.0 * ROWS as f64;
        for tile in
            searcher.visited_areas(16.0).iter().filter(level).filter(|it| it.left + it.top > 0.0)
        {
            prop_assert!(bound.reached.iter().any(|area| area.meets(*tile)), "was in {tile:?}");
        }
        Ok(())
    })?;
    Ok(refuted.get())
}

#[test]
fn a_level_that_is_won_is_never_called_impossible() {
    let refuted = check(0.0).unwrap();
    println!("{refuted} levels with a goal were called impossible");
    assert!(refuted >= 40, "only {refuted} levels put the bound to the test");
}

#[test]
fn a_bound_that_underrates_a_jump_is_caught() {
    assert!(matches!(check(12.0), Err(TestError::Fail(..))));
}
