use broodling_host::{Host, Unstored};
use sim::Outcome;
use stage::{Ending, Options};

use crate::{Memory, WALK, act, choose, game, playing, replayed};

#[test]
fn it_is_written_when_the_game_ends_and_again_on_closing() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    act(&mut host, &mut storage, "+right 30 -right");
    assert_eq!(storage.takes, []);
    act(&mut host, &mut storage, "+left 200");
    assert_eq!(host.close(&mut storage), []);
    let [at_the_end, on_closing] = &storage.takes[..] else { panic!("{:?}", storage.takes) };
    assert_eq!(at_the_end, on_closing);
    assert_eq!(replayed(&host, &at_the_end.inputs).hash(), host.stage().world().hash());
}

#[test]
fn a_game_that_an_answer_ends_is_written_too() {
    let json = "{ levels: [{ rows: ['@', '#'] }],
        triggers: [{ when: { time: 0 }, action: 'trigger_dialog', payload: 1 }],
        dialogs: [{ dialogID: 1, dialog: 'Well?', responses: [{ text: 'Win', action: 'win' }] }] }";
    let mut storage = Memory::default();
    let mut host = playing(json, &mut storage);
    act(&mut host, &mut storage, "30 enter");
    assert_eq!(replayed(&host, &storage.takes[0].inputs).outcome(), Outcome::Won);
}

#[test]
fn a_failure_at_the_end_shows_and_one_on_closing_is_returned() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    act(&mut host, &mut storage, "+right 30 -right");
    storage.fails_to_write = true;
    assert_eq!(
        act(&mut host, &mut storage, "+left 60"),
        ["can't write the recording: out of order"]
    );
    assert_eq!(host.stage().ui().status, "The recording isn't kept: out of order");
    assert!(matches!(host.close(&mut storage)[..], [Unstored::Recording(_)]));
}

fn endings(storage: &Memory) -> Vec<Ending> {
    storage.takes.iter().map(|take| take.ending).collect()
}

#[test]
fn a_win_is_offered_though_the_next_take_began_before_anything_was_stored() {
    let start_over: [fn(&mut Host); 2] = [
        |host| ["Play again", "Yes, start over"].into_iter().for_each(|it| choose(host, it)),
        |host| host.reload(&Ok((game(WALK), None))),
    ];
    for start_over in start_over {
        let mut storage = Memory::default();
        let mut host = playing(WALK, &mut storage);
        act(&mut host, &mut storage, "+right 30 -right +left");
        (0..200).for_each(|_| host.stage_mut().tick());
        start_over(&mut host);
        host.stage_mut().tick();
        host.close(&mut storage);
        assert_eq!(endings(&storage), [Ending::Won, Ending::Unfinished]);
        assert_eq!(replayed(&host, &storage.takes[0].inputs).outcome(), Outcome::Won);
    }
}

#[test]
fn a_play_that_was_opened_at_a_level_is_offered_once_that_level_is_won() {
    let (mut storage, game) = (Memory::default(), game(WALK));
    let start = sim::Start { level: game.level_named("field"), ..Default::default() };
    let mut host =
        Host::new(game.clone(), Options { start, skips_title: true, ..Options::default() });
    act(&mut host, &mut storage, "+right 30 -right");
    host.reload(&Ok((game, None)));
    host.close(&mut storage);
    assert_eq!(endings(&storage), [Ending::LevelWon, Ending::Unplayed]);
    assert_eq!(replayed(&host, &storage.takes[0].inputs).completed().count(), 1);
}

#[test]
fn a_loss_is_a_finished_take() {
    let json =
        "{ levels: [{ rows: ['@', '#'] }], triggers: [{ when: { time: 0 }, action: 'lose' }] }";
    let mut storage = Memory::default();
    act(&mut playing(json, &mut storage), &mut storage, "5");
    assert_eq!(endings(&storage), [Ending::Lost]);
}
