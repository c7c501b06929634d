use broodling_host::Host;
use stage::Options;

use crate::{Memory, WALK, act, choose, game, level, playing};

const IN_THE_CAVE: &str = r#"{"format":1,"level":"cave","keys":[]}"#;

fn unloaded() -> Host {
    Host::new(game(WALK), Options { skips_title: true, ..Options::default() })
}

#[test]
fn a_level_reached_is_stored_at_once_and_nothing_else_touches_the_storage() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    act(&mut host, &mut storage, "100");
    assert_eq!((storage.calls, &storage.progress), (1, &None));
    act(&mut host, &mut storage, "+right 30");
    assert_eq!(storage.progress.as_deref(), Some(IN_THE_CAVE));
    let calls = storage.calls;
    act(&mut host, &mut storage, "100");
    assert_eq!(storage.calls, calls);
}

#[test]
fn format_1_gives_continue_its_level_and_the_player_their_keys() {
    let keys = r#""keys":[{"player":1,"control":"left","key":"g"}]"#;
    for heading in [r#""format":1,"#, r#""format":1,"game":"builtin:a","#, ""] {
        let mut storage = Memory::holding(&format!(r#"{{{heading}"level":"cave",{keys}}}"#));
        let mut host = Host::new(game(WALK), Options::default());
        host.load_progress(&mut storage).unwrap();
        choose(&mut host, "Continue");
        assert_eq!(level(&host), "cave");
        act(&mut host, &mut storage, "+g 60");
        assert_eq!(host.stage().world().outcome(), sim::Outcome::Won);
    }
}

#[test]
fn a_damaged_record_is_set_aside_before_another_is_written() {
    for damaged in ["", "{\"level\": \"ca", "[]", "null", "{\"level\": 7}", "{\"format\": \"x\"}"] {
        let mut storage = Memory::holding(damaged);
        act(&mut playing(WALK, &mut storage), &mut storage, "+right 30");
        assert_eq!(storage.set_aside.as_deref(), Some(damaged));
        assert_eq!(storage.progress.as_deref(), Some(IN_THE_CAVE));
    }
}

#[test]
fn what_could_not_be_loaded_is_never_written_over() {
    for (mut storage, complaint) in [
        (Memory::holding(r#"{"format": 2, "level": []}"#), "the memory: it is from a newer"),
        (Memory { fails_to_read: true, ..Memory::holding("{}") }, "can't read the progress"),
        (Memory { fails_to_write: true, ..Memory::holding("{") }, "can't move the progress"),
    ] {
        let (mut host, before) = (unloaded(), storage.progress.clone());
        let failure = host.load_progress(&mut storage).unwrap_err().to_string();
        assert!(failure.contains(complaint), "{failure}");
        assert!(host.stage().ui().status.starts_with("Progress isn't kept"));
        (storage.fails_to_read, storage.fails_to_write) = (false, false);
        for mut host in [host.next_play(), host] {
            assert!(act(&mut host, &mut storage, "+right 30").is_empty());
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
    assert_eq!(storage.calls, 0);
}

#[test]
fn a_newer_record_that_appears_during_play_is_left_alone() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    storage.progress = Some(r#"{"format":2}"#.to_owned());
    assert!(act(&mut host, &mut storage, "+right 30")[0].contains("newer"));
    assert_eq!(storage.progress.unwrap(), r#"{"format":2}"#);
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
    assert_eq!(storage.progress.unwrap(), IN_THE_CAVE);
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
    assert_eq!(storage.progress.unwrap(), IN_THE_CAVE);
}
