//! Exits that are likely not what their author meant.

use crate::support::problems_in;

#[test]
fn an_exit_that_misses_its_room_or_its_way_back_is_warned_of() {
    let messages = |there: i32, back: i32| {
        let room = |to, side, offset| {
            format!(
                "{{rows: ['@ F', '.', '.', '###'], exits: {{{side}: {{level: {to}, offset: {offset}}}}}}}"
            )
        };
        let game = format!("{{levels: [{}, {}]}}", room(2, "right", there), room(1, "left", back));
        Vec::from_iter(problems_in(&game).into_iter().map(|it| it.message)).join("; ")
    };
    assert_eq!(messages(16, -16), "");
    assert!(messages(16, 16).contains("don't line up"));
    assert!(messages(64, -64).contains("doesn't touch"));
}
