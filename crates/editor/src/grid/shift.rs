//! Moving all that is placed by a level's pixels, when its top left corner moves.

use std::collections::HashSet;

use content::keys::Shape;
use content::keys::actions::TELEPORT;
use content::keys::game::CAMERA;
use content::syntax::{JsonType, Node, id_of, number_of, quoted, value_of};
use serde_json::{Map, Value};
use sim::game::{CameraMode, Size};
use sim::{Game, Num};

use crate::{Cursor, Draft, KeyPath, NewValue, Result, Splice, Step, path, respelt};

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

    /// A level whose camera is shared with others gets a copy of its own.
    fn cameras(&self, draft: &mut Draft) -> Result<()> {
        for &level in self.levels {
            let document = draft.document()?;
            let root = Cursor::root(&document);
            let owners = inherited(root, level);
            let Some(owner) = owners.iter().position(|it| it.get("camera").given().is_some())
            else {
                continue;
            };
            let given = |key: &str| owners[owner].at(&path!["camera", key]);
            let modes = &self.game.cameras[self.game.levels[level].camera.index()].mode;
            let is_fixed = modes.options().all(|mode| *mode == CameraMode::Fixed);
            let (mut values, mut moved) = (Map::new(), Vec::new());
            for (axis, amount) in AXES.into_iter().zip(self.by).filter(|(_, it)| *it != Num::ZERO) {
                let old = given(axis)
                    .given()
                    .map_or(is_fixed.then_some(Num::ZERO), |it| number_of(it).ok());
                moved.extend(old.map(|old| (axis, old + amount)));
            }
            let is_own = owner == 0;
            let is_only_user = owner == 2 && self.game.levels.len() == 1;
            let camera =
                if is_only_user { path!["camera"] } else { path!["levels", level, "camera"] };
            if !is_own && !is_only_user && !moved.is_empty() {
                for key in CAMERA.keys() {
                    values
                        .extend(given(key.name).given().map(|it| (key.name.into(), value_of(it))));
                }
                draft.set(&camera, Value::Object(values))?;
            }
            for (axis, value) in moved {
                draft.set(&camera.join(axis), NewValue::Source(value.to_string()))?;
            }
        }
        Ok(())
    }

    /// A teleport or a camera in a rule names a spot in whichever level the rule fires in. It can be
    /// moved only if that is sure to be one of these.
    fn actions(&self, draft: &mut Draft) -> Result<()> {
        let (edition, document) = (draft.edition()?, draft.document()?);
        let placed_in = |is_shifted: bool| {
            let levels = self.game.levels.iter().enumerate();
            let levels = levels.filter(|(place, _)| self.levels.contains(place) == is_shifted);
            let objects: HashSet<_> =
                levels.flat_map(|(_, it)| &it.placements).map(|it| it.object).collect();
            let ancestry = |it| {
                std::iter::successors(Some(it), |it: &sim::game::ObjectId| {
                    edition.outline.objects.get(it.index())?.parent
                })
            };
            objects
                .into_iter()
                .flat_map(ancestry)
                .map(|it| &*self.game[it].id)
                .collect::<HashSet<&str>>()
        };
        let [here, elsewhere] = [true, false].map(placed_in);
        let (mut additions, mut doubtful) = (Additions::default(), None);
        let mut visit = |path: &KeyPath, cursor: Cursor| {
            let is_a_spot = matches!(cursor.written_shape(), Shape::Table(table) if std::ptr::eq(table, &TELEPORT) || std::ptr::eq(table, &CAMERA));
            if !is_a_spot || path.last() != Some(&"payload".into()) {
                return;
            }
            let object = match &path[..] {
                [Step::Key(key), Step::Key(id), ..] if key == "objects" => Some(&**id),
                _ => None,
            };
            let [is_here, is_elsewhere] =
                [&here, &elsewhere].map(|ids| object.is_some_and(|id| ids.contains(id)));
            for (axis, amount) in AXES.into_iter().zip(self.by).filter(|(_, it)| *it != Num::ZERO) {
                if cursor.get(axis).given().is_none_or(|it| number_of(it).is_err()) {
                } else if self.is_whole_game() || is_here && !is_elsewhere {
                    additions.add(path.join(axis), cursor.get(axis), amount);
                } else if is_here || !is_elsewhere {
                    doubtful = Some(object.map_or(path[0].to_string(), quoted));
                }
            }
        };
        for (key, cursor) in Cursor::root(&document).children() {
            if key != "levels".into() {
                cursor.walk(&mut KeyPath(vec![key]), &mut visit);
            }
        }
        additions.make(draft)?;
        if let Some(owner) = doubtful {
            draft.notify(format!(
                "A rule of {owner} names a spot in pixels. It was not moved, since other levels may use it too."
            ));
        }
        Ok(())
    }
}

/// A level, its theme and the game. Of a key that they share, the first that is written holds.
fn inherited<'d>(root: Cursor<'d>, level: usize) -> [Cursor<'d>; 3] {
    let level = root.at(&path!["levels", level]);
    let theme = level.get("theme").given().and_then(id_of);
    let theme = theme.map_or(level, |name| root.get("themes").get(&*name));
    [level, theme, root]
}
