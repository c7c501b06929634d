//! Moving all that is placed by a level's pixels, when its top left corner moves.

mod spots;

use content::syntax::{JsonType, Node, id_of, number_of, value_of};
use sim::game::Size;
use sim::{Game, Num};

use crate::{Cursor, Draft, KeyPath, NewValue, Result, Splice, path, respelt};

const AXES: [&str; 2] = ["x", "y"];

/// `by` is how many cells these levels have gained at the left and the top, and `size` is their new
/// size in cells. `game` is from before that.
pub(super) fn shift(
    draft: &mut Draft,
    game: &Game,
    levels: &[usize],
    by: [i64; 2],
    size: [i64; 2],
) -> Result<()> {
    let ground = &game.levels[levels[0]].ground;
    let pixels = |cells: i64| Num::whole(cells * i64::from(ground.cell_size));
    let ([width, height], by) = (size.map(pixels), by.map(pixels));
    let shift = Shift { game, levels, by };
    shift.locations(draft, [ground.size(), Size { width, height }])?;
    if by != [Num::ZERO; 2] {
        shift.exits(draft)?;
        shift.cameras(draft)?;
        shift.actions(draft)?;
    }
    Ok(())
}

/// Takes an object's one location out of a level, now that it stands in the rows there.
pub(super) fn unplace(draft: &mut Draft, object: &str, level: usize) -> Result<()> {
    let (edition, list) = (draft.edition()?, path!["objects", object, "locations"]);
    let shift = Shift { game: &edition.game, levels: &[level], by: [Num::ZERO; 2] };
    match shift.own_locations(draft, &list)?[..] {
        [only] => draft.remove(&list.join(only)),
        _ => Ok(()),
    }
}

struct Shift<'g> {
    game: &'g Game,
    levels: &'g [usize],
    by: [Num; 2],
}

/// Numbers to add to, all at once.
#[derive(Default)]
struct Additions {
    splices: Vec<Splice>,
    unwritten: Vec<(KeyPath, Num)>,
}

impl Additions {
    /// One that is not written is 0. An expression is left alone.
    fn add(&mut self, path: KeyPath, cursor: Cursor, amount: Num) {
        match cursor.given().map(|node| (node, number_of(node))) {
            _ if amount == Num::ZERO => {}
            None => self.unwritten.push((path, amount)),
            Some((node, Ok(old))) => {
                let new = (old + amount).to_string();
                let is_text = node.kind() == JsonType::Text;
                self.splices
                    .push((node.range(), if is_text { respelt(node, &new, false) } else { new }));
            }
            Some((_, Err(_))) => {}
        }
    }

    fn make(self, draft: &mut Draft) -> Result<()> {
        draft.splice_main(self.splices)?;
        let mut unwritten = self.unwritten.into_iter();
        unwritten.try_for_each(|(path, it)| draft.set(&path, NewValue::Source(it.to_string())))
    }
}

impl Shift<'_> {
    fn is_named(&self, level: Option<Node>) -> bool {
        let id = level.and_then(id_of);
        id.is_some_and(|id| self.levels.iter().any(|it| self.game.levels[*it].id == id))
    }

    fn is_whole_game(&self) -> bool {
        self.levels.len() == self.game.levels.len()
    }

    /// The places in a list of the locations that are in these levels. One that is in others too is
    /// first made into two.
    fn own_locations(&self, draft: &mut Draft, list: &KeyPath) -> Result<Vec<usize>> {
        let document = draft.document()?;
        let mut own = Vec::new();
        let mut splits = 0;
        for (place, (_, location)) in Cursor::root(&document).at(list).children().iter().enumerate()
        {
            let named = location.get("level").node.into_iter().flat_map(Node::items);
            let (here, others): (Vec<_>, Vec<_>) = named.partition(|it| self.is_named(Some(*it)));
            let place = place + splits;
            if let (Some(node), false) = (location.node, here.is_empty() || others.is_empty()) {
                draft.insert(&list.join(place + 1), NewValue::copy_of(node, document.text()))?;
                for (place, levels) in [(place, &others), (place + 1, &here)] {
                    let ids = match &levels[..] {
                        [only] => value_of(*only),
                        several => several.iter().copied().map(value_of).collect(),
                    };
                    draft.set(&list.join(place).join("level"), ids)?;
                }
                splits += 1;
                own.push(place + 1);
            } else if !here.is_empty() || others.is_empty() && self.levels.contains(&0) {
                own.push(place);
            }
        }
        Ok(own)
    }

    /// Those that are cut off go, as the things in the rows do. `sizes` are the level's old and new.
    fn locations(&self, draft: &mut Draft, sizes: [Size; 2]) -> Result<()> {
        let placed = self.levels.iter().flat_map(|it| &self.game.levels[*it].placements);
        let mut placed: Vec<_> = placed.map(|it| &self.game[it.object]).collect();
        placed.sort_by_key(|object| &object.id);
        placed.dedup_by_key(|object| &object.id);
        let is_growing_only =
            sizes[0].width <= sizes[1].width && sizes[0].height <= sizes[1].height;
        if self.by == [Num::ZERO; 2] && is_growing_only {
            return Ok(());
        }
        let mut lost = 0;
        for object in placed {
            let list = path!["objects", &*object.id, "locations"];
            let is_cut_off = |location: Cursor| {
                let number = |key| location.get(key).given().and_then(|it| number_of(it).ok());
                let width = number("width").unwrap_or(object.size.width);
                let height = number("height").unwrap_or(object.size.height);
                let [x, y] = AXES.map(|axis| number(axis).unwrap_or(Num::ZERO));
                let is_in = |x: Num, y: Num, level: Size| {
                    x + width > Num::ZERO
                        && x < level.width
                        && y + height > Num::ZERO
                        && y < level.height
                };
                is_in(x, y, sizes[0]) && !is_in(x + self.by[0], y + self.by[1], sizes[1])
            };
            let before = draft.document()?;
            let all = Cursor::root(&before).at(&list).children();
            if self.by == [Num::ZERO; 2] && !all.iter().any(|(_, location)| is_cut_off(*location)) {
                continue;
            }
            let own = self.own_locations(draft, &list)?;
            let document = draft.document()?;
            let all = Cursor::root(&document).at(&list).children();
            let (gone, kept): (Vec<_>, Vec<_>) =
                own.into_iter().partition(|it| is_cut_off(all[*it].1));
            let mut additions = Additions::default();
            for (place, (axis, amount)) in
                kept.iter().flat_map(|it| AXES.into_iter().zip(self.by).map(move |by| (*it, by)))
            {
                additions.add(list.join(place).join(axis), all[place].1.get(axis), amount);
            }
            additions.make(draft)?;
            draft.remove_all(&gone.iter().map(|place| list.join(*place)).collect::<Vec<_>>())?;
            lost += gone.len();
        }
        if lost > 0 {
            let things = if lost == 1 {
                "1 placed thing was".to_owned()
            } else {
                format!("{lost} placed things were")
            };
            draft.notify(format!("{things} in the part that you cut off, and went with it."));
        }
        Ok(())
    }

    /// An offset is how far along its side the other level begins.
    fn exits(&self, draft: &mut Draft) -> Result<()> {
        let document = draft.document()?;
        let mut additions = Additions::default();
        for (place, (_, level)) in
            Cursor::root(&document).get("levels").children().iter().enumerate()
        {
            for (side, exits) in level.get("exits").children() {
                let along = self.by[usize::from(side == "left".into() || side == "right".into())];
                for (step, exit) in exits.children() {
                    let amount =
                        match (self.levels.contains(&place), self.is_named(exit.get("level").node))
                        {
                            (true, false) => along,
                            (false, true) => -along,
                            _ => continue,
                        };
                    let path = path!["levels", place, "exits", side.clone(), step, "offset"];
                    additions.add(path, exit.get("offset"), amount);
                }
            }
        }
        additions.make(draft)
    }
}
