//! An object's keys as far as they have been given, and the object that they make.

use std::rc::Rc;

use sim::Num;
use sim::game::{
    Ability, Collidable, ConductId, Expr, Facing, Feel, Object, ObjectId, ObjectType, RuleId, Size,
    SpriteId, Weapon,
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
pub(crate) struct PartialObject {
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
    gravity: Option<Expr>,
    health: Option<Num>,
    mercy: Option<Num>,
    speed: Option<Expr>,
    jump_height: Option<Expr>,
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

impl PartialObject {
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
    /// Replaces each key of `partial` that `fields` gives.
    pub(crate) fn apply(&mut self, partial: &mut PartialObject, fields: &Fields) {
        self.replace(&mut partial.r#type, fields, "type", |reader, field| {
            reader.word(field, &TYPES)
        });
        self.replace(&mut partial.name, fields, "name", Self::label);
        if let Some(tags) = fields.written("tags") {
            partial.tags =
                self.each(Some(tags), |reader, tag| reader.name(tag).map(String::from)).into();
        }
        self.apply_body(partial, fields);
        self.apply_movement(partial, fields);
        self.replace(&mut partial.asleep, fields, "asleep", Self::boolean);
        self.replace(&mut partial.lifetime, fields, "lifetime", Self::number);
        self.replace(&mut partial.returns, fields, "returns", Self::number);
        self.replace(&mut partial.player, fields, "player", Self::player);
        for (event, rules) in EVENTS.into_iter().zip(&mut partial.rules) {
            if let Some(list) = fields.written(event) {
                *rules = self.rule_list(list, &partial.id, rules).into();
            }
        }
        let before = self.totals.inherited;
        self.totals.inherited +=
            partial.tags.len() + partial.rules.iter().map(|rules| rules.len()).sum::<usize>();
        if self.totals.inherited > TOTAL_INHERITED {
            (partial.tags, partial.rules) = Default::default();
            if before <= TOTAL_INHERITED {
                let message = format!(
                    "the objects have too many rules and tags: the limit is {TOTAL_INHERITED} in all"
                );
                self.report.error(fields.span, message);
            }
        }
    }

    fn apply_body(&mut self, partial: &mut PartialObject, fields: &Fields) {
        self.replace(&mut partial.sprite, fields, "image", Self::sprite_and_default_size);
        self.replace(&mut partial.image_size, fields, "imageSize", |reader, field| {
            Some(reader.sides(field))
        });
        self.replace(&mut partial.width, fields, "width", Self::number);
        self.replace(&mut partial.height, fields, "height", Self::number);
        let sets_box = ["width", "height", "type"].iter().any(|key| fields.get(key).is_some());
        partial.is_resized |= sets_box
            && !self.is_built_in(fields.span)
            && (partial.built_in_art.is_some() || partial.width.or(partial.height).is_some());
        self.replace(&mut partial.collidable, fields, "collidable", Self::collidable);
        self.replace(&mut partial.health, fields, "health", Self::number);
        self.replace(&mut partial.mercy, fields, "mercy", Self::number);
    }

    fn apply_movement(&mut self, partial: &mut PartialObject, fields: &Fields) {
        let gravity = Num::whole(partial.defaults().gravity);
        let speed = self.scaled(Num::whole(partial.defaults().speed));
        self.replace(&mut partial.gravity, fields, "gravity", |reader, field| {
            reader.amount(field, gravity)
        });
        self.replace(&mut partial.speed, fields, "speed", |reader, field| {
            reader.amount(field, speed)
        });
        self.replace(&mut partial.jump_height, fields, "jumpHeight", |reader, field| {
            reader.amount(field, reader.default_of(field.key))
        });
        self.replace(&mut partial.coyote_time, fields, "coyoteTime", Self::number);
        self.replace(&mut partial.jump_buffer, fields, "jumpBuffer", Self::number);
        self.replace(&mut partial.corner_correction, fields, "cornerCorrection", Self::number);
        self.replace(&mut partial.facing, fields, "facing", |reader, field| {
            reader.word(field, &FACINGS).copied()
        });
        self.replace(&mut partial.abilities, fields, "actions", |reader, field| {
            Some(reader.abilities(field))
        });
        self.replace(&mut partial.weapon, fields, "weapon", |reader, field| {
            Some(reader.weapon(field))
        });
        self.replace(&mut partial.conduct, fields, "action", |reader, field| {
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
    pub(crate) fn add_object(&mut self, partial: PartialObject) -> ObjectId {
        let defaults = partial.defaults();
        let [width, height, speed] = [defaults.width, defaults.height, defaults.speed]
            .map(|figure| self.scaled(Num::whole(figure)));
        let size = size_or([partial.width, partial.height], Size { width, height });
        let (sprite, default_size) = partial.sprite.unzip();
        let default_size = default_size.flatten().filter(|_| !partial.is_resized);
        let sprite = sprite.or_else(|| match &partial.built_in_art {
            _ if defaults.r#type == ObjectType::Hitbox => None,
            art => self.default_sprite(
                art.as_deref().unwrap_or(type_name(defaults.r#type)),
                !partial.is_resized,
            ),
        });
        let default = |name| self.default_of(OBJECT.key(name));
        let [on_collide, on_hurt, on_death, on_kill, on_time] =
            partial.rules.each_ref().map(|rules| rules.to_vec());
        let object = Object {
            id: partial.id.clone(),
            name: partial.name.clone().unwrap_or_else(|| partial.id.clone()),
            r#type: defaults.r#type,
            is_hero: partial.is_hero,
            sprite,
            image_size: partial.image_size.map(|sides| size_or(sides, size)).or(default_size),
            size,
            collidable: partial.collidable.unwrap_or(if defaults.is_collidable {
                Collidable::Yes
            } else {
                Collidable::No
            }),
            gravity: partial.gravity.unwrap_or(Num::whole(defaults.gravity).into()),
            health: partial.health.unwrap_or(default("health")),
            mercy: partial.mercy.unwrap_or(default("mercy")),
            speed: partial.speed.unwrap_or(speed.into()),
            jump_height: partial.jump_height.unwrap_or(default("jumpHeight").into()),
            feel: Feel {
                coyote_time: partial.coyote_time.unwrap_or(default("coyoteTime")),
                jump_buffer: partial.jump_buffer.unwrap_or(default("jumpBuffer")),
                corner_correction: partial.corner_correction.unwrap_or(default("cornerCorrection")),
            },
            facing: partial.facing.unwrap_or(defaults.facing),
            abilities: partial
                .abilities
                .clone()
                .unwrap_or_else(|| vec![Ability::Move, Ability::Jump, Ability::Climb]),
            weapon: partial
                .weapon
                .unwrap_or(Weapon { object: SHOT, every: self.default_of(WEAPON.key("every")) }),
            conduct: partial.conduct.unwrap_or(super::behaviours::IDLE),
            asleep: partial.asleep.unwrap_or(false),
            lifetime: partial.lifetime,
            returns: partial.returns,
            on_collide,
            on_hurt,
            on_death,
            on_kill,
            on_time,
        };
        self.game.objects.push(object);
        self.partials.push(partial);
        ObjectId::new(self.partials.len() - 1)
    }
}
