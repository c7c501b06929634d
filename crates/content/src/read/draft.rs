//! An object's keys as far as they have been given, and the object that they make.

use std::rc::Rc;

use sim::Num;
use sim::game::{
    Ability, Amount, Collidable, ConductId, Facing, Feel, Object, ObjectId, ObjectType, RuleId,
    Size, SpriteId, Weapon,
};

use super::Reader;
use super::fields::{Field, Fields};
use super::values::size_or;
use crate::keys::object::{
    ABILITIES, DECORATION, FACINGS, OBJECT, ONLY_TOP, TYPES, TypeDefaults, WEAPON, type_name,
};
use crate::limits::TOTAL_INHERITED;

/// The last of the built-in objects.
pub(crate) const SHOT: ObjectId = ObjectId(5);

/// Keys stay open until the end, since a child that changes `type` takes that type's defaults.
#[derive(Clone, Default)]
pub(crate) struct Draft {
    pub id: String,
    pub second_id: Option<String>,
    pub tags: Rc<[String]>,
    pub player: Option<u8>,
    /// The built-in object whose looks it has until it is given an image.
    pub built_in_art: Option<String>,
    is_hero: bool,
    is_resized: bool,
    name: Option<String>,
    r#type: Option<&'static TypeDefaults>,
    /// With the size that it has, if built in, until the box is changed.
    sprite: Option<(SpriteId, Option<Size>)>,
    image_size: Option<[Option<Num>; 2]>,
    width: Option<Num>,
    height: Option<Num>,
    collidable: Option<Collidable>,
    gravity: Option<Amount>,
    health: Option<Num>,
    mercy: Option<Num>,
    speed: Option<Amount>,
    jump_height: Option<Amount>,
    coyote_time: Option<Num>,
    jump_buffer: Option<Num>,
    corner_correction: Option<Num>,
    facing: Option<Facing>,
    abilities: Option<Vec<Ability>>,
    weapon: Option<Weapon>,
    conduct: Option<ConductId>,
    asleep: Option<bool>,
    lifetime: Option<Num>,
    returns: Option<Num>,
    /// In the order of [`EVENTS`].
    rules: [Rc<[RuleId]>; 5],
}

const EVENTS: [&str; 5] = ["onCollide", "onHurt", "onDeath", "onKill", "onTime"];

impl Draft {
    pub(crate) fn child_of(parent: Option<&Self>, id: &str) -> Self {
        let parent = parent.cloned().unwrap_or_default();
        Self {
            id: id.to_owned(),
            second_id: None,
            is_hero: parent.is_hero || id == "hero",
            ..parent
        }
    }

    fn defaults(&self) -> &'static TypeDefaults {
        self.r#type.unwrap_or(&DECORATION)
    }
}

impl Reader<'_> {
    /// Replaces each key of `draft` that `fields` gives.
    pub(crate) fn apply(&mut self, draft: &mut Draft, fields: &Fields) {
        self.replace(&mut draft.r#type, fields, "type", |reader, field| reader.word(field, &TYPES));
        self.replace(&mut draft.name, fields, "name", Self::label);
        if let Some(tags) = fields.written("tags") {
            draft.tags =
                self.each(Some(tags), |reader, tag| reader.name(tag).map(String::from)).into();
        }
        self.apply_body(draft, fields);
        self.apply_movement(draft, fields);
        self.replace(&mut draft.asleep, fields, "asleep", Self::boolean);
        self.replace(&mut draft.lifetime, fields, "lifetime", Self::number);
        self.replace(&mut draft.returns, fields, "returns", Self::number);
        self.replace(&mut draft.player, fields, "player", Self::player);
        for (event, rules) in EVENTS.into_iter().zip(&mut draft.rules) {
            if let Some(list) = fields.written(event) {
                *rules = self.rule_list(list, &draft.id, rules).into();
            }
        }
        let before = self.totals.inherited;
        self.totals.inherited +=
            draft.tags.len() + draft.rules.iter().map(|rules| rules.len()).sum::<usize>();
        if self.totals.inherited > TOTAL_INHERITED {
            (draft.tags, draft.rules) = Default::default();
            if before <= TOTAL_INHERITED {
                let message = format!(
                    "the objects have too many rules and tags: the limit is {TOTAL_INHERITED} in all"
                );
                self.report.error(fields.span, message);
            }
        }
    }

    fn apply_body(&mut self, draft: &mut Draft, fields: &Fields) {
        self.replace(&mut draft.sprite, fields, "image", Self::sprite_and_usual_size);
        self.replace(&mut draft.image_size, fields, "imageSize", |reader, field| {
            Some(reader.sides(field))
        });
        self.replace(&mut draft.width, fields, "width", Self::number);
        self.replace(&mut draft.height, fields, "height", Self::number);
        let sets_box = ["width", "height", "type"].iter().any(|key| fields.get(key).is_some());
        draft.is_resized |= sets_box
            && !self.is_built_in(fields.span)
            && (draft.built_in_art.is_some() || draft.width.or(draft.height).is_some());
        self.replace(&mut draft.collidable, fields, "collidable", Self::collidable);
        self.replace(&mut draft.health, fields, "health", Self::number);
        self.replace(&mut draft.mercy, fields, "mercy", Self::number);
    }

    fn apply_movement(&mut self, draft: &mut Draft, fields: &Fields) {
        let gravity = Num::whole(draft.defaults().gravity);
        let speed = self.scaled(Num::whole(draft.defaults().speed));
        self.replace(&mut draft.gravity, fields, "gravity", |reader, field| {
            reader.amount(field, gravity)
        });
        self.replace(&mut draft.speed, fields, "speed", |reader, field| {
            reader.amount(field, speed)
        });
        self.replace(&mut draft.jump_height, fields, "jumpHeight", |reader, field| {
            reader.amount(field, reader.usual(field.key))
        });
        self.replace(&mut draft.coyote_time, fields, "coyoteTime", Self::number);
        self.replace(&mut draft.jump_buffer, fields, "jumpBuffer", Self::number);
        self.replace(&mut draft.corner_correction, fields, "cornerCorrection", Self::number);
        self.replace(&mut draft.facing, fields, "facing", |reader, field| {
            reader.word(field, &FACINGS).copied()
        });
        self.replace(&mut draft.abilities, fields, "actions", |reader, field| {
            Some(reader.abilities(field))
        });
        self.replace(&mut draft.weapon, fields, "weapon", |reader, field| {
            Some(reader.weapon(field))
        });
        self.replace(&mut draft.conduct, fields, "action", |reader, field| {
            Some(reader.conduct(field, speed))
        });
    }

    /// `null` undoes what a parent gave.
    fn replace<'n, T>(
        &mut self,
        slot: &mut Option<T>,
        fields: &Fields<'n>,
        name: &str,
        read: impl FnOnce(&mut Self, Field<'n>) -> Option<T>,
    ) {
        if fields.written(name).is_some() {
            *slot = fields.get(name).and_then(|field| read(self, field));
        }
    }

    pub(crate) fn player(&mut self, field: Field) -> Option<u8> {
        self.number(field).map(|number| number.round() as u8)
    }

    fn collidable(&mut self, field: Field) -> Option<Collidable> {
        match field.node.boolean() {
            Some(true) => Some(Collidable::Yes),
            Some(false) => Some(Collidable::No),
            None if ONLY_TOP.find(field.node.name()).is_some() => Some(Collidable::Top),
            None => self.wrong(field, "true, false or \"top\""),
        }
    }

    fn abilities(&mut self, list: Field) -> Vec<Ability> {
        let mut abilities =
            self.each(Some(list), |reader, item| reader.word(item, &ABILITIES).copied());
        abilities.sort_by_key(|ability| *ability as u8);
        abilities.dedup();
        abilities
    }

    fn weapon(&mut self, field: Field) -> Weapon {
        let fields = self.fields(field.node, &WEAPON);
        let object = fields.get("object").and_then(|object| self.object_id(object));
        Weapon { object: object.unwrap_or(SHOT), every: self.number_or_default(&fields, "every") }
    }

    /// Fills in the defaults and adds the object to the game.
    pub(crate) fn add_object(&mut self, draft: Draft) -> ObjectId {
        let defaults = draft.defaults();
        let [width, height, speed] = [defaults.width, defaults.height, defaults.speed]
            .map(|figure| self.scaled(Num::whole(figure)));
        let size = size_or([draft.width, draft.height], Size { width, height });
        let (sprite, usual_size) = draft.sprite.unzip();
        let usual_size = usual_size.flatten().filter(|_| !draft.is_resized);
        let sprite = sprite.or_else(|| match &draft.built_in_art {
            _ if defaults.r#type == ObjectType::Hitbox => None,
            art => self.default_sprite(
                art.as_deref().unwrap_or(type_name(defaults.r#type)),
                !draft.is_resized,
            ),
        });
        let usual = |name| self.usual(OBJECT.key(name));
        let [on_collide, on_hurt, on_death, on_kill, on_time] =
            draft.rules.each_ref().map(|rules| rules.to_vec());
        let object = Object {
            id: draft.id.clone(),
            name: draft.name.clone().unwrap_or_else(|| draft.id.clone()),
            r#type: defaults.r#type,
            is_hero: draft.is_hero,
            sprite,
            image_size: draft.image_size.map(|sides| size_or(sides, size)).or(usual_size),
            size,
            collidable: draft.collidable.unwrap_or(if defaults.is_collidable {
                Collidable::Yes
            } else {
                Collidable::No
            }),
            gravity: draft.gravity.unwrap_or(Num::whole(defaults.gravity).into()),
            health: draft.health.unwrap_or(usual("health")),
            mercy: draft.mercy.unwrap_or(usual("mercy")),
            speed: draft.speed.unwrap_or(speed.into()),
            jump_height: draft.jump_height.unwrap_or(usual("jumpHeight").into()),
            feel: Feel {
                coyote_time: draft.coyote_time.unwrap_or(usual("coyoteTime")),
                jump_buffer: draft.jump_buffer.unwrap_or(usual("jumpBuffer")),
                corner_correction: draft.corner_correction.unwrap_or(usual("cornerCorrection")),
            },
            facing: draft.facing.unwrap_or(defaults.facing),
            abilities: draft
                .abilities
                .clone()
                .unwrap_or_else(|| vec![Ability::Move, Ability::Jump, Ability::Climb]),
            weapon: draft
                .weapon
                .unwrap_or(Weapon { object: SHOT, every: self.usual(WEAPON.key("every")) }),
            conduct: draft.conduct.unwrap_or(super::behaviours::IDLE),
            asleep: draft.asleep.unwrap_or(false),
            lifetime: draft.lifetime,
            returns: draft.returns,
            on_collide,
            on_hurt,
            on_death,
            on_kill,
            on_time,
        };
        self.game.objects.push(object);
        self.drafts.push(draft);
        ObjectId::new(self.drafts.len() - 1)
    }
}
