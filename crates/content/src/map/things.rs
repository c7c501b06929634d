//! A map's objects as the game's.

use maps::{Appearance, Fit, PixelRect, PlacedObject, Properties, Scene, TileKind};
use serde_json::{Value, json};
use sim::Num;
use sim::game::{Collidable, Facing, ObjectId, ObjectType, Placement, Size};

use super::OpenMap;
use crate::keys::object::OBJECT;
use crate::read::Reader;
use crate::read::partial_object::PartialObject;
use crate::suggest::{quoted, same_word};

/// How the warning begins for a property that has the name of a key, but doesn't fit it.
pub const MAP_PROPERTY: &str = "the map's property";

/// The ways in which a placed object differs from its definition. Those alike share a new one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    base: ObjectId,
    size: Option<[i32; 2]>,
    look: Appearance,
    picture_size: Option<[i32; 2]>,
    mirrored: bool,
    overrides: Vec<(String, Value)>,
}

impl Reader<'_> {
    pub(super) fn is_character(&self, id: ObjectId) -> bool {
        self.game[id].is_hero || self.game[id].r#type == ObjectType::Character
    }

    pub(super) fn map_placements(
        &mut self,
        open: &mut OpenMap,
        scene: &Scene,
        ids: &[ObjectId],
    ) -> Vec<Placement> {
        let mut placements = self.blocks(&scene.ground.blocks);
        placements.extend(
            scene.objects.iter().map(|thing| self.thing(open, scene, thing, ids[thing.object])),
        );
        // Players take the heroes in reading order.
        placements
            .sort_by_key(|placed| self.game[placed.object].is_hero.then_some((placed.y, placed.x)));
        placements
    }

    /// Ground that is off the grid is made of unseen obstacles.
    fn blocks(&mut self, blocks: &[(PixelRect, TileKind)]) -> Vec<Placement> {
        let mut placements = Vec::new();
        for (kind, collidable) in
            [(TileKind::Solid, Collidable::Yes), (TileKind::OneWay, Collidable::Top)]
        {
            let mut areas =
                blocks.iter().filter(|block| block.1 == kind).map(|block| block.0).peekable();
            if areas.peek().is_none() {
                continue;
            }
            let id = self.add_object(PartialObject::child_of(None, kind.name()));
            let object = &mut self.game.objects[id.index()];
            (object.r#type, object.collidable, object.sprite) =
                (ObjectType::Obstacle, collidable, None);
            placements.extend(areas.map(|area| Placement {
                size: Size { width: pixels(area.width), height: pixels(area.height) },
                ..self.placement(id, pixels(area.x), pixels(area.y))
            }));
        }
        placements
    }

    fn thing(
        &mut self,
        open: &mut OpenMap,
        scene: &Scene,
        thing: &PlacedObject,
        base: ObjectId,
    ) -> Placement {
        let is_character = self.is_character(base);
        let is_enemy = self.game[base].r#type == ObjectType::Enemy;
        let is_marked_character = is_character && thing.fit != Fit::Exact;
        let keeps_size = is_marked_character || thing.fit == Fit::Standing;
        let variant = Variant {
            base,
            size: (!keeps_size).then_some([thing.area.width, thing.area.height]),
            look: match thing.look {
                _ if is_marked_character => Appearance::Plain,
                // Nobody could play as, or dodge, what they can't see.
                Appearance::Hidden if is_character || is_enemy => Appearance::Plain,
                look => look,
            },
            picture_size: thing.picture_size,
            mirrored: thing.mirrored,
            overrides: thing.properties.as_deref().map(overrides).unwrap_or_default(),
        };
        let id = open.variants.get(&variant).copied().unwrap_or_else(|| {
            let id = self.define(open, &variant);
            open.variants.insert(variant, id);
            id
        });
        // A hand that places a start seldom stops exactly at the floor.
        let area = if is_character { scene.ground.lifted(thing.area) } else { thing.area };
        let centre = Num::ratio(2 * i64::from(area.x) + i64::from(area.width), 2);
        self.standing(id, centre, pixels(area.bottom()))
    }

    fn define(&mut self, open: &mut OpenMap, variant: &Variant) -> ObjectId {
        let mut keys: Vec<(String, Value)> = Vec::new();
        if let Some([width, height]) = variant.size {
            keys.extend([("width".to_owned(), width.into()), ("height".to_owned(), height.into())]);
        }
        if matches!(variant.look, Appearance::Picture(_)) {
            let size = variant.picture_size.map(|[w, h]| json!({ "width": w, "height": h }));
            keys.push(("imageSize".to_owned(), size.into()));
            keys.push((
                "facing".to_owned(),
                if variant.mirrored { "left" } else { "right" }.into(),
            ));
        }
        if matches!(variant.look, Appearance::Unseen | Appearance::Hidden) {
            keys.push(("image".to_owned(), false.into()));
        }
        let (sized, _) = self.variant(variant.base, &keys);
        let (id, misfits) = self.variant(sized, &variant.overrides);
        for (name, cause) in misfits {
            let (name, object) = (quoted(name), quoted(&self.game[variant.base].id));
            // One warning stands for all the values that a property has on one kind of object.
            if open.warned.insert(format!("{object} {name}")) {
                let message =
                    format!("{MAP_PROPERTY} {name} of a {object} is passed over: {cause}");
                self.report.warn(open.named_at, message);
            }
        }
        let has_own_image = variant.overrides.iter().any(|(key, _)| same_word(key, "image"))
            && self.game[id].sprite != self.game[sized].sprite;
        if let Appearance::Picture(picture) = variant.look
            && !has_own_image
        {
            let faces_left = self.game[sized].facing == Facing::Left;
            self.game.objects[id.index()].sprite = Some(self.map_sprite(open, picture, faces_left));
        }
        id
    }
}

fn pixels(count: i32) -> Num {
    Num::whole(count.into())
}

/// The properties that name keys. Editors have no type for lists and tables, so text may hold JSON.
fn overrides(properties: &Properties) -> Vec<(String, Value)> {
    let is_key = |name: &str| OBJECT.keys().any(|key| same_word(key.name, name));
    let with_value = |(name, value): (&String, &Value)| match value.as_str().map(str::trim) {
        // An editor's default for a text property is no setting.
        Some("") => None,
        Some(json) if json.starts_with(['{', '[']) => {
            Some((name.clone(), json.parse().unwrap_or_else(|_| value.clone())))
        }
        _ => Some((name.clone(), value.clone())),
    };
    properties.iter().filter(|(name, _)| is_key(name)).filter_map(with_value).collect()
}
