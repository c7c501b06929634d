//! The spots that cameras and teleports name, which several levels may share.

use std::collections::HashSet;

use content::keys::Shape;
use content::keys::actions::TELEPORT;
use content::keys::game::CAMERA;
use content::syntax::{id_of, number_of, quoted, value_of};
use serde_json::{Map, Value};
use sim::Num;
use sim::game::CameraMode;

use super::{AXES, Additions, Shift};
use crate::{Cursor, Draft, KeyPath, NewValue, Result, Step, path};

impl Shift<'_> {
    /// A level whose camera is shared with others gets a copy of its own.
    pub(super) fn cameras(&self, draft: &mut Draft) -> Result<()> {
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
    pub(super) fn actions(&self, draft: &mut Draft) -> Result<()> {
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
