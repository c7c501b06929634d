//! An object's figures of movement, and its weapon.

use sim::Num;
use sim::game::{Aim, Expr, Stat, Usual, Weapon};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields};
use super::partial_object::SHOT;
use crate::keys::movement::{MOVEMENT_KEYS, STATS};
use crate::keys::object::{OBJECT, TYPES, WEAPON};
use crate::keys::{Key, Shape};

/// Later ones replace earlier ones, and `None` puts the usual figure back.
pub(crate) type Figures = Vec<(Stat, Option<Expr>)>;

pub(crate) fn set_figure(figures: &mut Figures, stat: Stat, figure: Option<Expr>) {
    figures.retain(|(known, _)| *known != stat);
    figures.push((stat, figure));
}

impl Reader<'_> {
    pub(crate) fn apply_figures(&mut self, figures: &mut Figures, fields: &Fields) {
        for Key { name, shape, .. } in
            MOVEMENT_KEYS.iter().filter(|it| fields.written(it.name).is_some())
        {
            let Shape::Table(table) = shape else {
                self.apply_figure(figures, name, fields.get(name));
                continue;
            };
            let inner = self.inner_fields(fields.get(name), table, fields.span);
            let is_undone = fields.get(name).is_none();
            for key in table.keys().filter(|key| is_undone || inner.written(key.name).is_some()) {
                self.apply_figure(figures, &format!("{name}.{}", key.name), inner.get(key.name));
            }
        }
    }

    fn apply_figure(&mut self, figures: &mut Figures, name: &str, field: Option<Field>) {
        let Some(&stat) = STATS.find(name) else { unreachable!("each figure is a stat") };
        let figure = field.and_then(|field| match stat {
            Stat::DashDirections => match self.number_of_directions(field) {
                Some(count) => Some(count.into()),
                None => self.wrong(field, "2 or 8"),
            },
            _ => self.amount(field, self.usual_figure(stat)),
        });
        set_figure(figures, stat, figure);
    }

    fn number_of_directions(&self, field: Field) -> Option<Num> {
        super::values::number_of(field.node)
            .ok()
            .filter(|count| [2, 8].map(Num::whole).contains(count))
    }

    /// What a stat is for a plain hero, and so where a setting that stands for it starts.
    pub(crate) fn usual_figure(&self, stat: Stat) -> Num {
        match stat.usual() {
            Some(Usual::Fixed(value)) => value,
            Some(Usual::Scaled(pixels)) => self.scaled(pixels),
            Some(Usual::Times(other, factor)) => self.usual_figure(other) * factor,
            Some(Usual::LevelsMaxFall) => {
                self.default_of(crate::keys::game::PHYSICS.key("maxFall"))
            }
            None if stat == Stat::Speed => {
                self.scaled(Num::whole(TYPES.find("character").map_or(0, |it| it.speed)))
            }
            None if stat == Stat::JumpHeight => self.default_of(OBJECT.key("jumpHeight")),
            None if stat == Stat::Health => self.default_of(OBJECT.key("health")),
            None => Num::ONE,
        }
    }

    pub(crate) fn weapon(&mut self, field: Field) -> Weapon {
        let fields = self.fields(field.node, &WEAPON);
        let weapon = Weapon {
            object: fields.get("object").and_then(|object| self.object_id(object)).unwrap_or(SHOT),
            every: self.number_or_default(&fields, "every"),
            aim: self.aim(&fields),
            is_aimed: self.boolean_or_default(&fields, "aim"),
            is_melee: self.boolean_or_default(&fields, "melee"),
        };
        let of_a_shot = ["angle", "toward", "speed"].into_iter().find_map(|key| fields.get(key));
        if let Some(field) = of_a_shot.filter(|_| weapon.is_melee) {
            let message =
                format!("a melee weapon doesn't fly, so it has no \"{}\"", field.key.name);
            self.report.error(field.span(), message);
        }
        weapon
    }

    /// It is worked out once for each shot, so it can read all that a rule can.
    pub(crate) fn aim(&mut self, fields: &Fields) -> Aim {
        let speed = self.scaled(Num::whole(TYPES.find("projectile").map_or(0, |it| it.speed)));
        self.in_scope(Scope::Rule, |reader| Aim {
            angle: reader.optional_amount(fields, "angle", Num::ZERO),
            toward: fields.get("toward").and_then(|who| reader.target(who)),
            speed: reader.optional_amount(fields, "speed", speed),
        })
    }
}
