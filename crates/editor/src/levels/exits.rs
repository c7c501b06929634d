//! Writing `exits`.

use serde_json::json;
use sim::Game;

use super::layout::{Link, RoomSide};
use super::order::id_value;
use crate::{Draft, KeyPath, Result, path};

/// Makes the exits between the levels that `have_moved` and the rest just those that are `wanted`,
/// each with its way back. Two that stay joined by an exit that leads one way only stay so.
pub(super) fn rewrite(
    draft: &mut Draft,
    game: &Game,
    have_moved: impl Fn(usize) -> bool,
    wanted: &[Link],
) -> Result<()> {
    let mut new = wanted.to_vec();
    let mut doomed = Vec::new();
    for level in 0..game.levels.len() {
        let (own, mut lost) = (Vec::from_iter(Link::all_of(game, level)), Vec::<KeyPath>::new());
        let exits = path!["levels", level, "exits"];
        let mut count_lost = 0;
        for side in own.chunk_by(|one, next| one.side == next.side) {
            let (list, before) = (exits.join(side[0].side.key()), lost.len());
            for (place, old) in side.iter().enumerate() {
                let is_it = |it: &Link| (it.from, it.side, it.to) == (old.from, old.side, old.to);
                let kept = wanted.iter().flat_map(|it| [*it, it.back()]).find(is_it);
                match kept {
                    _ if have_moved(old.from) == have_moved(old.to) => {}
                    Some(link) => {
                        new.retain(|it| *it != link && it.back() != link);
                        if link.offset != old.offset {
                            draft.set(&list.join(place).join("offset"), json!(link.offset))?;
                        }
                    }
                    None => lost.push(list.join(place)),
                }
            }
            count_lost += lost.len() - before;
            if lost.len() - before == side.len() {
                lost.splice(before.., [list]);
            }
        }
        doomed.extend(if count_lost > 0 && count_lost == own.len() { vec![exits] } else { lost });
    }
    draft.remove_all(&doomed)?;
    new.into_iter().try_for_each(|link| add(draft, link, |level| &game.levels[level].id))
}

/// Writes an exit and the one back, since an exit leads one way only.
pub(super) fn add<'g>(draft: &mut Draft, link: Link, id: impl Fn(usize) -> &'g str) -> Result<()> {
    for Link { from, side, to, offset } in [link, link.back()] {
        let level = id_value(id(to));
        let exit = if offset == 0 { level } else { json!({ "level": level, "offset": offset }) };
        let list = path!["levels", from, "exits", RoomSide::key(side)];
        if crate::Cursor::root(&*draft.document()?).at(&list).children().is_empty() {
            draft.set(&list, exit)?;
        } else {
            draft.push(&list, exit)?;
        }
    }
    Ok(())
}
