//! An object's keys as far as they have been given, and the object that they make.

use std::rc::Rc;

use sim::Num;
use sim::game::{
    Ability, Collidable, ConductId, Expr, Facing, Feel, Object, ObjectId, ObjectType, OwnVariable,
    RuleId, Side, Size, SpriteId, Stat, StateId, Surface, Weapon,
};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use super::interface::MapIcon;
use super::movement::{Figures, set_figure};
use super::states::State;
use super::values::size_or;
use crate::art::turning::{is_sideways, on_its_side};
use crate::keys::movement::ABILITIES;
use crate::keys::object::{
    DECORATION, FACINGS, OBJECT, ONLY_TOP, POINTS, TYPES, TypeDefaults, WEAPON, type_name,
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
    pub parent: Option<ObjectId>,
    pub states: Vec<Rc<State>>,
    pub state: Option<StateId>,
    pub points: Option<Side>,
    variables: Vec<OwnVariable>,
    figures: Figures,
    surface: Surface,
    /// The built-in object whose looks it has until it is given an image.
    pub built_in_art: Option<String>,
    is_hero: bool,
    is_resized: bool,
    name: Option<String>,
    r#type: Option<&'static TypeDefaults>,
    /// With the size that it has, if built in, until the box is changed.
    sprite: Option<(SpriteId, Option<Size>)>,
    image_size: Option<[Option<Num>; 2]>,
    map_icon: Option<MapIcon>,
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
    persistent: Option<bool>,
    lifetime: Option<Num>,
    returns: Option<Num>,
    /// In the order of [`EVENTS`].
    rules: [Rc<[RuleId]>; 8],
}

const EVENTS: [&str; 8] =
    ["onCollide", "onHurt", "onDeath", "onKill", "onTime", "onButton", "onStart", "onEnter"];
/// A state is a whole object, which takes as much memory as this many inherited rules.
const WEIGHT_OF_A_STATE: usize = 250;
/// In a state's list, stands for the object's own rules.
const THE_OBJECTS_RULES: RuleId = RuleId(u32::MAX);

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

    /// What a state's keys are read into.
    pub(crate) fn for_a_state_of(object: &Self, name: &str) -> Self {
        Self {
            id: format!("{}.{name}", object.id),
            r#type: object.r#type,
            built_in_art: object.built_in_art.clone(),
            rules: EVENTS.map(|_| [THE_OBJECTS_RULES].into()),
            ..Self::default()
        }
    }

    /// With those of a state's keys that were written in place of its own.
    pub(crate) fn overlaid(&self, state: &Self, keys: &[&str]) -> Self {
        let mut both = self.clone();
        macro_rules! take {
            ($($key:literal => $($field:ident).+,)*) => {
                $(if keys.contains(&$key) {
                    both.$($field).+.clone_from(&state.$($field).+);
                })*
            };
        }
        take! {
            "tags" => tags, "image" => sprite, "imageSize" => image_size, "width" => width,
            "height" => height, "collidable" => collidable, "gravity" => gravity, "health" => health,
            "mercy" => mercy, "speed" => speed, "jumpHeight" => jump_height,
            "coyoteTime" => coyote_time, "jumpBuffer" => jump_buffer,
            "cornerCorrection" => corner_correction, "actions" => abilities, "weapon" => weapon,
            "action" => conduct, "lifetime" => lifetime, "grip" => surface.grip,
            "drift" => surface.drift, "liquid" => surface.liquid,
        }
        both.is_resized |= state.is_resized;
        state
            .figures
            .iter()
            .for_each(|(stat, figure)| set_figure(&mut both.figures, *stat, *figure));
        for (own, of_state) in both.rules.iter_mut().zip(&state.rules) {
            let spread = of_state.iter().flat_map(|rule| match *rule {
                THE_OBJECTS_RULES => &own[..],
                _ => std::slice::from_ref(rule),
            });
            *own = spread.copied().collect();
        }
        both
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
        self.replace(&mut partial.facing, fields, "facing", Self::facing);
        self.replace(&mut partial.map_icon, fields, "mapIcon", Self::map_icon);
        self.apply_points(partial, fields);
        self.replace(&mut partial.asleep, fields, "asleep", Self::boolean);
        self.replace(&mut partial.persistent, fields, "persistent", Self::boolean);
        self.replace(&mut partial.returns, fields, "returns", Self::number);
        self.replace(&mut partial.player, fields, "player", Self::player);
        match fields.get("variables") {
            Some(field) => self.own_variables(field, &mut partial.variables),
            None if fields.written("variables").is_some() => partial.variables.clear(),
            None => {}
        }
        self.apply_changeable(partial, fields);
        self.apply_states(partial, fields);
        let count = |it: &PartialObject| {
            it.tags.len() + it.rules.iter().map(|rules| rules.len()).sum::<usize>()
        };
        let of_states =
            partial.states.iter().map(|it| count(&it.given) + count(partial) + WEIGHT_OF_A_STATE);
        let before = self.totals.inherited;
        self.totals.inherited += count(partial) + of_states.sum::<usize>();
        if self.totals.inherited > TOTAL_INHERITED {
            (partial.tags, partial.rules, partial.states) = Default::default();
            if before <= TOTAL_INHERITED {
                let message = format!(
                    "the objects have too many rules, tags and states: the limit is {TOTAL_INHERITED} in all"
                );
                self.report.error(fields.span, message);
            }
        }
    }

    fn facing(&mut self, field: Field) -> Option<Facing> {
        if POINTS.find(field.node.name()).is_some_and(|way| !is_sideways(*way)) {
            let message = "\"facing\" is left or right; to turn spikes or the like, use \"points\"";
            self.report.error(field.span(), message);
            return None;
        }
        self.word(field, &FACINGS).copied()
    }

    /// Comes before the object's own `width` and `height`, which are then as they are written.
    fn apply_points(&mut self, partial: &mut PartialObject, fields: &Fields) {
        let was_sideways = partial.points.is_some_and(is_sideways);
        self.replace(&mut partial.points, fields, "points", |reader, field| {
            reader.word(field, &POINTS).copied()
        });
        if was_sideways != partial.points.is_some_and(is_sideways) {
            (partial.width, partial.height) = (partial.height, partial.width);
            partial.image_size = partial.image_size.map(|[width, height]| [height, width]);
        }
    }

    /// The keys that a state can have too.
    pub(crate) fn apply_changeable(&mut self, partial: &mut PartialObject, fields: &Fields) {
        if let Some(tags) = fields.written("tags") {
            partial.tags =
                self.each(Some(tags), |reader, tag| reader.name(tag).map(String::from)).into();
        }
        self.apply_body(partial, fields);
        self.in_scope(Scope::Figure, |reader| reader.apply_movement(partial, fields));
        partial.surface = self.surface(fields, partial.surface);
        self.replace(&mut partial.lifetime, fields, "lifetime", Self::number);
        let written = fields.names();
        for (event, rules) in EVENTS.into_iter().zip(&mut partial.rules) {
            if let Some(list) = written.contains(&event).then(|| fields.written(event)).flatten() {
                *rules = self.rule_list(list, &partial.id, rules).into();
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
        let sets_box =
            ["width", "height", "type"].iter().any(|key| fields.get_if_known(key).is_some());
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
        self.apply_figures(&mut partial.figures, fields);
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

    /// Fills in the defaults and adds the object to the game.
    pub(crate) fn add_object(&mut self, whole: PartialObject) -> ObjectId {
        let partial = whole.in_its_state();
        let figures: Vec<_> =
            partial.figures.iter().filter_map(|(stat, it)| Some((*stat, (*it)?))).collect();
        let is_pushable =
            figures.iter().any(|it| it.0 == Stat::Pushable && it.1 != Num::ZERO.into());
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
        let points = partial.points.unwrap_or(Side::Top);
        let sprite = sprite.map(|sprite| self.turned_sprite(sprite, points));
        let default_size =
            default_size.map(|size| if is_sideways(points) { on_its_side(size) } else { size });
        let default = |name| self.default_of(OBJECT.key(name));
        let [on_collide, on_hurt, on_death, on_kill, on_time, on_button, on_start, on_enter] =
            partial.rules.each_ref().map(|rules| rules.to_vec());
        let object = Object {
            id: partial.id.clone(),
            name: partial.name.clone().unwrap_or_else(|| partial.id.clone()),
            r#type: defaults.r#type,
            is_hero: partial.is_hero,
            sprite,
            image_size: partial.image_size.map(|sides| size_or(sides, size)).or(default_size),
            has_given_size: partial.is_resized || partial.image_size.is_some(),
            map_icon: partial.map_icon.and_then(|icon| icon.sprite(sprite)),
            size,
            collidable: partial.collidable.unwrap_or(if defaults.is_collidable || is_pushable {
                Collidable::Yes
            } else {
                Collidable::No
            }),
            gravity: partial
                .gravity
                .unwrap_or(Num::whole(defaults.gravity.max(is_pushable.into())).into()),
            health: partial.health.unwrap_or(default("health")),
            mercy: partial.mercy.unwrap_or(default("mercy")),
            speed: partial.speed.unwrap_or(speed.into()),
            jump_height: partial.jump_height.unwrap_or(default("jumpHeight").into()),
            feel: Feel {
                coyote_time: partial.coyote_time.unwrap_or(default("coyoteTime")),
                jump_buffer: partial.jump_buffer.unwrap_or(default("jumpBuffer")),
                corner_correction: partial.corner_correction.unwrap_or(default("cornerCorrection")),
            },
            facing: match points {
                Side::Left => Facing::Left,
                Side::Right => Facing::Right,
                Side::Top | Side::Bottom => partial.facing.unwrap_or(defaults.facing),
            },
            abilities: partial
                .abilities
                .clone()
                .unwrap_or_else(|| vec![Ability::Move, Ability::Jump, Ability::Climb]),
            weapon: partial.weapon.unwrap_or(Weapon {
                object: SHOT,
                every: self.default_of(WEAPON.key("every")),
                ..Weapon::default()
            }),
            conduct: partial.conduct.unwrap_or(super::behaviours::IDLE),
            asleep: partial.asleep.unwrap_or(false),
            is_persistent: partial.persistent,
            lifetime: partial.lifetime,
            returns: partial.returns,
            on_collide,
            on_hurt,
            on_death,
            on_kill,
            on_time,
            on_button,
            on_start,
            on_enter,
            figures,
            surface: partial.surface,
            variables: partial.variables.clone(),
            state: partial.state.filter(|_| !partial.states.is_empty()),
            states: Vec::new(),
        };
        self.game.objects.push(object);
        self.partials.push(whole);
        ObjectId::new(self.partials.len() - 1)
    }
}
