//! Two plays of one game, with one record between them.

use crate::{
    DEATH, KEEPSAKE, Memory, TO_THE_BENCH, TO_THE_CAVE, act, assert_replays, choose, continued,
    menu, opened, playing, standing,
};

#[test]
fn a_tab_that_waits_on_its_title_learns_of_the_others_progress() {
    let mut storage = Memory::default();
    let (mut busy, mut idle) = (playing(KEEPSAKE, &mut storage), opened(KEEPSAKE, &mut storage));
    act(&mut busy, &mut storage, TO_THE_CAVE);
    act(&mut idle, &mut storage, "20");
    assert_eq!(menu(&idle), "Keepsake|Start|>Continue=Cave");
    choose(&mut idle, "Continue");
    assert_eq!(standing(&idle), standing(&busy));
}

#[test]
fn each_tab_stores_only_what_it_changed() {
    let mut storage = Memory::default();
    let (mut one, mut other) = (playing(KEEPSAKE, &mut storage), playing(KEEPSAKE, &mut storage));
    act(&mut one, &mut storage, TO_THE_CAVE);
    // No tick passes in the other, so it has not looked at the record.
    act(&mut other, &mut storage, "escape down right escape");
    assert_eq!(standing(&continued(KEEPSAKE, &mut storage)), standing(&one));
    act(&mut one, &mut storage, TO_THE_BENCH);
    act(&mut other, &mut storage, DEATH);
    other.close(&mut storage);
    let mut later = continued(KEEPSAKE, &mut storage);
    assert_eq!(standing(&later), "cave: coins 3, deaths 0, best 0, lives 3, dash");
    later.stage_mut().pause();
    assert!(menu(&later).contains("Pace=130"));
}

#[test]
fn a_record_from_one_tab_is_not_lost_to_a_worse_one_from_the_other() {
    let mut storage = Memory::default();
    let (mut one, mut other) = (playing(KEEPSAKE, &mut storage), playing(KEEPSAKE, &mut storage));
    act(&mut one, &mut storage, &format!("{TO_THE_CAVE} up 1"));
    act(&mut other, &mut storage, "20 +right 20 up 1");
    assert_eq!(standing(&other), "field: coins 1, deaths 0, best 2, lives 3");
    assert_replays(&other);
    assert!(standing(&continued(KEEPSAKE, &mut storage)).contains("best 2"));
}
