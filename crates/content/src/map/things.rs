//! A map's objects as the game's.

use maps::{Appearance, Fit, PlacedObject, Properties, Scene};
use serde_json::{Value, json};
use sim::Num;
use sim::game::{Facing, ObjectId, ObjectType, Placement};

use super::OpenMap;
use crate::read::Reader;
use crate::read::legend::TileEntry;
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
        entries: &[TileEntry],
    ) -> Vec<Placement> {
        let mut placements = self.blocks(&scene.ground.blocks, entries);
        placements.extend(
            scene.objects.iter().map(|thing| self.thing(open, scene, thing, ids[thing.object])),
        );
        // Players take the heroes in reading order.
        placements
            .sort_by_key(|placed| self.game[placed.object].is_hero.then_some((placed.y, placed.x)));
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
            overrides: thing.properties.as_deref().map_or_else(Vec::new, |properties| {
                self.first_values(base, properties)
                    .into_iter()
                    .chain(overrides(properties))
                    .collect()
            }),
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

    /// The `variables` that properties of the same names give.
    fn first_values(&self, base: ObjectId, properties: &Properties) -> Option<(String, Value)> {
        let is_own =
            |name: &str| self.game[base].variables.iter().any(|it| self.game[it.name] == name);
        let own = properties.iter().filter(|(name, _)| is_own(name));
        let values: serde_json::Map<String, Value> =
            own.filter_map(|(name, value)| Some((name.clone(), maps::setting(value)?))).collect();
        (!values.is_empty()).then(|| ("variables".to_owned(), values.into()))
    }

    fn define(&mut self, open: &mut OpenMap, variant: &Variant) -> ObjectId {
        // Turned first, so that the box stays as the map has it.
        let turns = variant.overrides.iter().filter(|(key, _)| same_word(key, "points"));
        let mut keys: Vec<(String, Value)> = turns.cloned().collect();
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

pub(super) fn pixels(count: i32) -> Num {
    Num::whole(count.into())
}

/// The keys that a property sets by its bare name. No more may join them, since maps that were made
/// for other engines have properties such as `state` and `friction`.
const BARE_KEYS: &str = "type extends name id tags image imageSize width height collidable gravity \
    health mercy speed jumpHeight coyoteTime jumpBuffer cornerCorrection facing actions weapon action \
    asleep lifetime returns player onCollide onHurt onDeath onKill onTime locations";

/// The keys that an object's properties set. Those with the prefix come last, and so outrank the rest.
fn overrides(properties: &Properties) -> Vec<(String, Value)> {
    let is_key = |name: &str| BARE_KEYS.split(' ').any(|key| same_word(key, name));
    let bare = properties.iter().filter(|(name, _)| is_key(name));
    let bare = bare.filter_map(|(name, value)| Some((name.clone(), maps::setting(value)?)));
    bare.chain(maps::prefixed_keys([properties])).collect()
}
