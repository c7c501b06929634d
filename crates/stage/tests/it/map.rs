//! The map that `show_map` opens.

use std::sync::Arc;

use broodling_stage::{MapSign, Options, Scheme, Stage, WorldMap};
use sim::Inputs;

use crate::{act, game, moves, panel, playing};

const WORLD: &str = "{ persistent: true, buttons: { map: { keys: 'm' } },
    legend: { c: 'bench', '%': { tile: 'empty', front: true, image: 'gray' } },
    objects: { hero: { onButton: { button: 'map', action: 'show_map' } }, coin: { mapIcon: true },
        bench: { type: 'item', onCollide: 'checkpoint' } },
    levels: [
        { id: 'west', rows: ['#o  ##', '#   ##', '#@c o ', '######'], exits: { right: [{ level: 'east', offset: 16 }] } },
        { id: 'east', name: 'Hall', rows: ['######', '    %%', '######'],
            exits: { left: [{ level: 'west', offset: -16 }], right: 'secret' } },
        { id: 'secret', rows: ['###', '  F', '###'] }] }";

fn map(stage: &Stage) -> Arc<WorldMap> {
    stage.ui().map.unwrap()
}

fn signs(stage: &Stage) -> Vec<String> {
    let name = |sign| format!("{sign:?}").split('(').next().unwrap().to_owned();
    map(stage).marks.iter().map(|mark| name(mark.sign)).collect()
}

#[test]
fn it_has_the_rooms_visited_as_their_exits_join_them_and_what_is_still_there() {
    let mut stage = playing(WORLD, Scheme::Held);
    act(&mut stage, "m 2");
    assert_eq!(map(&stage).rooms.len(), 1);
    assert_eq!(signs(&stage), ["Icon", "Icon", "Checkpoint", "Player"]);

    act(&mut stage, "escape +right 50 -right m 2");
    let map = map(&stage);
    let rooms: Vec<_> = map.rooms.iter().map(|room| (room.area, room.is_own)).collect();
    assert_eq!(rooms, [([0, 0, 96, 64], false), ([96, 16, 96, 48], true)]);
    assert_eq!(signs(&stage), ["Icon", "LastCheckpoint", "Player"]);
    assert!(map.marks.iter().all(|it| (it.at[0] > 96) == (it.sign == MapSign::Player(0))));
    assert!(panel(&stage).starts_with("Map|Hall|"));

    // The hidden passage is drawn as ground, and has no door.
    assert_eq!(map.rooms[1].doors, [[96, 32, 0, 16]]);
    assert!(map.rooms[1].ground.contains(&[160, 32, 32, 16]));
}

#[test]
fn it_holds_the_world_still_until_its_own_button_closes_it() {
    let mut stage = playing(WORLD, Scheme::Held);
    act(&mut stage, "m 1");
    let (tick, recorded) = (stage.world().tick(), moves(&stage));
    act(&mut stage, "m 100 right");
    assert_eq!((stage.world().tick(), moves(&stage)), (tick, recorded));
    act(&mut stage, "m 5");
    assert_eq!((panel(&stage), stage.world().tick()), (String::new(), tick + 5));
}

#[test]
fn a_replay_closes_it_by_itself() {
    let replay = Some(Inputs::parse("2 map\n5 -").unwrap());
    let mut stage = Stage::new(game(WORLD), Options { replay, ..Options::default() });
    act(&mut stage, "30");
    assert!(stage.ui().map.is_some());
    act(&mut stage, "50");
    assert!(panel(&stage).starts_with("End of the replay"));
}

#[test]
fn rooms_that_no_exit_joins_lie_apart_and_far_ones_come_into_reach_with_the_arrows() {
    let level = format!("{{ rows: ['@{0}', '#{0}'] }}", " ".repeat(39));
    let json = format!(
        "{{ view: [64, 32], levels: [{}], triggers: [{{ when: {{ time: 0 }}, if: 'coins < 29', do: [{{ add: {{ coins: 1 }} }}, 'next_level'], else: 'show_map' }}] }}",
        vec![level; 30].join(",")
    );
    let mut stage = playing(&json, Scheme::Held);
    act(&mut stage, "90");
    let near = map(&stage);
    assert!((2..30).contains(&near.rooms.len()) && near.rooms.iter().any(|room| room.is_own));
    for (place, [x, y, width, height]) in near.rooms.iter().map(|room| room.area).enumerate() {
        let is_apart =
            |[a, b, c, d]: [i64; 4]| a > x + width || x > a + c || b > y + height || y > b + d;
        assert!(near.rooms[..place].iter().all(|other| is_apart(other.area)));
    }
    act(&mut stage, &"up left ".repeat(60));
    assert_eq!((map(&stage).centre, &map(&stage).rooms[0].area[..2]), ([0, 0], &[0, 0][..]));
}
