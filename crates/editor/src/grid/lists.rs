//! Removing many items of a list, without reading the file again for each.

use crate::{Cursor, Draft, KeyPath, Result};

/// `places` are in rising order. The comments between the items stay.
pub(super) fn remove_items(draft: &mut Draft, list: &KeyPath, places: &[usize]) -> Result<()> {
    let document = draft.document()?;
    let node = Cursor::root(&document).at(list).node;
    let items: Vec<_> = node.iter().flat_map(|list| list.items()).map(|it| it.range()).collect();
    let (mut splices, mut left) = (Vec::new(), Vec::new());
    for &place in places {
        let next = items.get(place + 1).map(|next| next.start);
        match next.filter(|next| !document.text()[items[place].end..*next].contains('/')) {
            Some(next) => splices.push((items[place].start..next, String::new())),
            None => left.push(place - splices.len()),
        }
    }
    draft.splice_main(splices)?;
    left.into_iter().rev().try_for_each(|place| draft.remove(&list.join(place)))
}
