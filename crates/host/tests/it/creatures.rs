//! Caught creatures and found eggs, in progress and in recordings.

use broodling_host::Host;
use creature::{Creature, Master, Rules};
use serde_json::{Value, json};
use sim::{Inputs, Start};
use stage::Options;

use crate::{Memory, act, assert_replays, choose, continued, game, level};

/// Running right finds an egg and meets a creature, which no ball misses. Then comes the cave.
const WILD: &str = "{ creatures: true, creatureRules: { items: { ball: { amount: 100 } } },
    legend: { e: 'egg', w: 'grass' },
    objects: { egg: { type: 'item', onCollide: { do: ['find_egg', 'remove'] } },
        grass: { type: 'item', onCollide: { do: [{ action: 'encounter', payload: 1 }, 'remove'] } } },
    levels: [{ rows: ['@ e w F', '#######'] }, { id: 'cave', rows: ['@#', '##'] }] }";

fn ada() -> Master {
    let rules = Rules::default();
    let mut master = Master::new("Ada", &rules);
    master.adopt(Creature::from_seed("Malix", &rules));
    master
}

fn with_save(collection: Option<Master>, storage: &mut Memory) -> Host {
    let start = Start { collection, ..Start::default() };
    let mut host = Host::new(game(WILD), Options { start, ..Options::default() });
    host.load_progress(storage).unwrap();
    act(&mut host, storage, "enter");
    host
}

fn catch_one_and_reach_the_cave(host: &mut Host, storage: &mut Memory) {
    act(host, storage, "+right 60 -right");
    let items = host.stage().ui().panel.unwrap().items;
    let catch = items.iter().position(|item| format!("{:?}", item.label).contains("Catch"));
    host.stage_mut().choose(catch.unwrap());
    choose(host, "Continue");
    act(host, storage, "+right 60 -right");
    assert_eq!(level(host), "cave");
}

#[test]
fn a_catch_without_a_save_is_back_after_continue() {
    let mut storage = Memory::default();
    let mut host = with_save(None, &mut storage);
    catch_one_and_reach_the_cave(&mut host, &mut storage);
    let later = continued(WILD, &mut storage);
    assert_eq!(later.stage().world().collection().unwrap().collection.len(), 1);
    assert_eq!(later.stage().world().collection(), host.stage().world().collection());
    assert_replays(&later);
}

#[test]
fn continue_with_a_save_plays_that_as_it_is_now_and_finds_no_egg_twice() {
    let mut storage = Memory::default();
    let mut host = with_save(Some(ada()), &mut storage);
    catch_one_and_reach_the_cave(&mut host, &mut storage);
    assert_replays(&host);
    let mut master = storage.save_updates.last().unwrap().master.clone();
    master.coins += 50;
    let mut later = with_save(Some(master.clone()), &mut storage);
    act(&mut later, &mut storage, "30 escape");
    choose(&mut later, "Restart level");
    act(&mut later, &mut storage, "30");
    assert_eq!((level(&later), later.stage().world().collection()), ("cave", Some(&master)));
    assert_eq!(storage.save_updates.iter().map(|update| update.eggs).sum::<u32>(), 1);
    assert_replays(&later);
}

#[test]
fn no_figure_in_a_recordings_collection_stops_the_game() {
    let mut master = ada();
    master.adopt(master.collection[0].clone());
    let (game, master) = (game(WILD), json!(master));
    let figures = |at: &str| -> Vec<String> {
        let members = master.pointer(at).and_then(Value::as_object).unwrap().iter();
        members.filter(|(_, it)| it.is_number()).map(|(key, _)| format!("{at}/{key}")).collect()
    };
    let mut fights = 0;
    for path in ["", "/items", "/collection/0"].into_iter().flat_map(figures) {
        for nonsense in [i64::MIN, i64::MAX, u32::MAX.into(), 0, 2] {
            let mut master = master.clone();
            *master.pointer_mut(&path).unwrap() = nonsense.into();
            let text = format!("collection {master}\n40 right\nanswer attack\nanswer catch\n9 -");
            let Ok(inputs) = Inputs::parse(&text) else { continue };
            let start = inputs.start(&game).unwrap();
            let options = Options { start, replay: Some(inputs), ..Options::default() };
            let mut host = Host::new(game.clone(), options);
            act(&mut host, &mut Memory::default(), "40");
            fights += usize::from(host.stage().world().battle().is_some());
            for _ in 0..3 {
                act(&mut host, &mut Memory::default(), "200");
                let _ = (host.stage().ui(), host.stage().draw_list());
            }
        }
    }
    assert!(fights > 40, "{fights}");
}
