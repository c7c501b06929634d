//! The frozen records, which every later release must open whole. `web/tests` opens them in a
//! browser, and `storage` as files.

use crate::{KEEPSAKE, Memory, act, continued, menu, opened, standing};

const FORMAT_1: &str = include_str!("../fixtures/progress-format-1.json");
const FORMAT_2: &str = include_str!("../fixtures/progress-format-2.json");

#[test]
fn format_1_begins_its_level_with_what_that_assumes_until_something_is_carried() {
    let json = KEEPSAKE.replace("\"name\":", "assume: { variables: { coins: 7 } }, name:");
    for frozen in [FORMAT_1.to_owned(), FORMAT_1.replace("\"format\": 1,", "")] {
        let mut storage = Memory::holding(&frozen);
        act(&mut continued(&json, &mut storage), &mut storage, "escape down right");
        assert!(storage.progress.as_ref().unwrap().starts_with(r#"{"format":2,"#));
        let mut host = continued(&json, &mut storage);
        assert_eq!(standing(&host), "cave: coins 7, deaths 0, best 0, lives 3");
        act(&mut host, &mut storage, "+g 90");
        let later = continued(&json, &mut storage);
        assert_eq!(standing(&later), "cave: coins 8, deaths 0, best 0, lives 3");
    }
}

#[test]
fn format_1_in_a_level_that_is_gone_has_nothing_to_continue_and_says_so() {
    let mut storage = Memory::holding(&FORMAT_1.replace("cave", "pit"));
    let title = menu(&opened(KEEPSAKE, &mut storage));
    assert!(title.ends_with("is gone from this game.|>Start|Continue"), "{title}");
}

#[test]
fn format_2_opens_whole() {
    let mut storage = Memory::holding(FORMAT_2);
    let mut host = continued(KEEPSAKE, &mut storage);
    assert_eq!(standing(&host), "cave: coins 2, deaths 2, best 2, lives 2, dash");
    act(&mut host, &mut storage, "+g 40 escape");
    assert!(standing(&host).contains("coins 3"));
    assert!(menu(&host).contains("Pace=130|Sound=off|Music=90%"), "{}", menu(&host));
}
