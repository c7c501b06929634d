use broodling_host::Host;
use sim::{Num, Start};
use stage::Options;

use crate::{Memory, WALK, act, game, level, playing};

fn with_a_new_first_level() -> String {
    let json = WALK.replace("levels: [", "levels: [{ id: 'new', rows: ['@F'] },");
    json.replace("{ pace", "{ easy: { type: 'boolean', default: false }, pace")
}

fn pace(host: &Host) -> Num {
    host.stage().world().variables()[host.stage().game().setting_named("pace").unwrap().index()]
}

#[test]
fn errors_show_over_this_play_and_the_next_until_a_good_reload() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    host.reload(&Err("game.json:1: oh".to_owned()));
    act(&mut host, &mut storage, "+right 30");
    assert_eq!(level(&host), "cave");
    assert_eq!(host.next_play().stage().ui().problem.unwrap(), "game.json:1: oh");
    host.reload(&Ok((game(&with_a_new_first_level()), None)));
    assert_eq!((level(&host), host.stage().world().tick()), ("cave", 0));
    assert_eq!([host.stage().ui().problem, host.next_play().stage().ui().problem], [None, None]);
}

#[test]
fn the_next_play_finds_the_first_ones_level_and_settings_by_name() {
    let first = game(WALK);
    let settings = vec![(first.setting_named("pace").unwrap(), Num::whole(80))];
    let start = Start { level: first.level_named("cave"), settings, ..Start::default() };
    let mut host = Host::new(first, Options { start, skips_title: true, ..Options::default() });
    act(&mut host, &mut Memory::default(), "escape down right");
    assert_ne!(pace(&host), Num::whole(80));

    host.reload(&Ok((game(&WALK.replace("'cave'", "'pit'")), None)));
    let mut next = host.next_play();
    assert_eq!((level(&next), pace(&next)), ("field", Num::whole(80)));
    next.reload(&Ok((game(&with_a_new_first_level()), None)));
    let last = next.next_play();
    assert_eq!((level(&last), pace(&last)), ("cave", Num::whole(80)));
}

#[test]
fn a_setting_that_was_put_back_follows_its_new_default() {
    let mut storage = Memory::default();
    let mut host = playing(WALK, &mut storage);
    act(&mut host, &mut storage, "escape down right left");
    host.reload(&Ok((game(&WALK.replace("120", "90")), None)));
    assert_eq!(pace(&host), Num::whole(90));
}
