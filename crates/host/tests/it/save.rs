use broodling_host::Host;
use creature::{Creature, Master, Rules};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sim::{Inputs, Start};
use stage::Options;

use crate::{Memory, act, game};

/// Running right finds two eggs, and then the spikes.
const NEST: &str = "{ creatures: true, legend: { e: 'egg' },
    objects: { spikes: { onCollide: 'kill' }, egg: { type: 'item', onCollide: { do: ['find_egg', 'remove'] } } },
    levels: [{ rows: ['@ e e    ^', '##########'] }] }";

fn with_malix(replay: Option<&str>) -> Host {
    let rules = Rules::default();
    let mut master = Master::new("Ada", &rules);
    master.adopt(Creature::from_seed("Malix", &rules));
    let start = Start { collection: Some(master), ..Start::default() };
    let replay = replay.map(|text| Inputs::parse(text).unwrap());
    Host::new(game(NEST), Options { start, replay, skips_title: true, ..Options::default() })
}

fn eggs(storage: &Memory) -> Vec<u32> {
    storage.save_updates.iter().map(|update| update.eggs).collect()
}

#[test]
fn each_find_is_saved_at_once_and_the_storages_notice_shows() {
    let (mut host, mut storage) = (with_malix(None), Memory::default());
    act(&mut host, &mut storage, "+right 40 -right 10");
    assert_eq!(host.stage().ui().status, "Saved in memory");
    host.close(&mut storage);
    assert_eq!(eggs(&storage), [1, 1]);
}

#[test]
fn what_the_storage_refused_is_offered_again_with_the_next_find() {
    let mut storage = Memory { fails_to_write: true, ..Memory::default() };
    let mut host = with_malix(None);
    assert_eq!(act(&mut host, &mut storage, "+right 20"), ["can't write the save: out of order"]);
    assert_eq!(host.stage().ui().status, "Not saved! out of order");
    storage.fails_to_write = false;
    act(&mut host, &mut storage, "20");
    assert_eq!((eggs(&storage), storage.save_updates[0].story.len()), (vec![2], 2));
}

#[test]
fn a_replay_writes_no_save() {
    let (mut host, mut storage) = (with_malix(Some("40 right")), Memory::default());
    act(&mut host, &mut storage, "60");
    host.close(&mut storage);
    assert_eq!((host.stage().world().eggs(), storage.save_updates), (2, vec![]));
}

#[test]
fn the_next_play_undoes_a_fainting_in_the_save_as_a_retry_does() {
    let (mut host, mut storage) = (with_malix(None), Memory::default());
    act(&mut host, &mut storage, "+right 300");
    assert!(!storage.save_updates.last().unwrap().master.can_fight());
    act(&mut host.next_play(), &mut storage, "1");
    assert!(storage.save_updates.last().unwrap().master.can_fight());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Config::default() })]

    #[test]
    fn however_the_storage_fails_every_egg_is_saved_once(
        steps in proptest::collection::vec((0..8, any::<bool>()), 1..40),
    ) {
        let (mut host, mut storage, mut found) = (with_malix(None), Memory::default(), 0);
        for (step, fails) in steps {
            storage.fails_to_write = fails;
            let before = host.stage().world().eggs();
            match step {
                0 => host.reload(&Ok((host.stage().game().clone(), None))),
                1 => host = host.next_play(),
                _ => {
                    act(&mut host, &mut storage, "+right 12");
                    found += host.stage().world().eggs() - before;
                }
            }
        }
        storage.fails_to_write = false;
        prop_assert_eq!(host.close(&mut storage), []);
        prop_assert_eq!(eggs(&storage).iter().sum::<u32>(), found);
    }
}
