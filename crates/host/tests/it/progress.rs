//! When progress is written, and what a storage's failure means.

use broodling_host::{Host, StorageError};
use stage::Options;

use crate::{
    KEEPSAKE, Memory, TO_THE_BENCH, TO_THE_CAVE, WALK, act, choose, continued, game, level, playing,
};

fn unloaded() -> Host {
    Host::new(game(WALK), Options { skips_title: true, ..Options::default() })
}

fn is_in_the_cave(storage: &Memory) -> bool {
    storage.progress.as_ref().is_some_and(|it| it.starts_with(r#"{"format":2,"level":"cave","#))
}

#[test]
fn a_level_reached_is_stored_at_once_and_nothing_else_is() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    act(&mut host, &mut storage, "100");
    assert_eq!(storage.writes, 0);
    act(&mut host, &mut storage, "+right 30 -right");
    assert!(is_in_the_cave(&storage));
    act(&mut host, &mut storage, "100 escape escape");
    host.close(&mut storage);
    assert_eq!(storage.writes, 1);
}

#[test]
fn a_lasting_clock_is_stored_once_a_second_and_on_closing() {
    let json = "{ variables: { clock: 0 }, lasting: ['clock'], levels: [{ rows: ['@', '#'] }],
        objects: { hero: { onTime: { every: 0, add: { clock: 1 } } } } }";
    let mut storage = Memory::default();
    let mut host = playing(json, &mut storage);
    act(&mut host, &mut storage, "630");
    assert_eq!(storage.writes, 11);
    host.close(&mut storage);
    let later = continued(json, &mut storage);
    assert_eq!(later.stage().world().variables(), host.stage().world().variables());
}

#[test]
fn a_write_that_fails_later_is_told_once_and_again_when_the_game_says_that_it_has_saved() {
    let mut storage = Memory::default();
    let mut host = playing(KEEPSAKE, &mut storage);
    storage.outcome = Some(Err(StorageError::new("can't write".into(), "the disk is full")));
    assert_eq!(act(&mut host, &mut storage, &format!("{TO_THE_CAVE} 200")).len(), 1);
    assert_eq!(host.stage().ui().status, "");
    assert_eq!(act(&mut host, &mut storage, TO_THE_BENCH).len(), 1);
    assert_eq!(host.stage().ui().status, "Progress isn't kept: the disk is full");
    act(&mut host, &mut storage, "escape 600");
    assert_eq!(host.stage().ui().status, "Progress isn't kept: the disk is full");
}

#[test]
fn a_damaged_record_is_set_aside_before_another_is_written() {
    for damaged in ["", "{\"level\": \"ca", "[]", "null", "{\"level\": 7}", "{\"format\": \"x\"}"] {
        let mut storage = Memory::holding(damaged);
        act(&mut playing(WALK, &mut storage), &mut storage, "+right 30");
        assert_eq!(storage.set_aside.as_deref(), Some(damaged));
        assert!(is_in_the_cave(&storage));
    }
}

#[test]
fn what_could_not_be_loaded_is_never_written_over() {
    for (mut storage, complaint) in [
        (Memory::holding(r#"{"format": 3, "level": []}"#), "the memory: it is from a newer"),
        (Memory { fails_to_read: true, ..Memory::holding("{}") }, "can't read the progress"),
        (Memory { fails_to_write: true, ..Memory::holding("{") }, "can't move the progress"),
    ] {
        let (mut host, before) = (unloaded(), storage.progress.clone());
        let failure = host.load_progress(&mut storage).unwrap_err().to_string();
        assert!(failure.contains(complaint), "{failure}");
        assert!(host.stage().ui().status.starts_with("Progress isn't kept"));
        (storage.fails_to_read, storage.fails_to_write) = (false, false);
        for mut host in [host.next_play(), host] {
            act(&mut host, &mut storage, "+right 30");
            assert_eq!(
                (level(&host).to_owned(), host.close(&mut storage)),
                ("cave".into(), vec![])
            );
        }
        assert_eq!(storage.progress, before);
    }
}

#[test]
fn a_host_that_loaded_no_progress_stores_none() {
    let mut storage = Memory::default();
    act(&mut unloaded(), &mut storage, "+right 30");
    assert_eq!(storage.writes, 0);
}

#[test]
fn a_newer_record_that_appears_during_play_is_left_alone() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    storage.progress = Some(r#"{"format":3}"#.to_owned());
    assert!(act(&mut host, &mut storage, "+right 30")[0].contains("newer"));
    assert_eq!(storage.progress.unwrap(), r#"{"format":3}"#);
}

#[test]
fn a_failed_write_is_told_once_and_made_good_on_closing() {
    let mut storage = Memory { fails_to_write: true, ..Memory::default() };
    let mut host = playing(WALK, &mut storage);
    assert_eq!(
        act(&mut host, &mut storage, "+right 100"),
        ["progress isn't kept: can't write the progress: out of order"]
    );
    assert_eq!(host.stage().ui().status, "Progress isn't kept: out of order");
    storage.fails_to_write = false;
    assert_eq!(host.close(&mut storage), []);
    assert!(is_in_the_cave(&storage));
}

#[test]
fn the_next_play_has_the_progress_that_the_storage_refused() {
    let mut storage = Memory { fails_to_write: true, ..Memory::default() };
    let mut host = Host::new(game(WALK), Options::default());
    host.load_progress(&mut storage).unwrap();
    act(&mut host, &mut storage, "enter +right 30");
    let mut next = host.next_play();
    choose(&mut next, "Continue");
    assert_eq!(level(&next), "cave");
    storage.fails_to_write = false;
    next.close(&mut storage);
    assert!(is_in_the_cave(&storage));
}
