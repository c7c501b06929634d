//! Objects placed by their `locations`.

use sim::game::{Expr, FirstValues, LevelId, ObjectId, Placement};

use super::Reader;
use super::fields::{Field, Fields};
use super::values::size_or;
use crate::keys::object::{FACINGS, LOCATION};
use crate::outline::{ObjectOutline, PlacedBy};

impl Reader<'_> {
    pub(crate) fn locations(&mut self, lists: Vec<(ObjectId, Field)>) {
        let mut is_full = vec![false; self.game.levels.len()];
        for (object, (place, item)) in lists
            .into_iter()
            .flat_map(|(object, list)| (0..).zip(list.items()).map(move |item| (object, item)))
        {
            let fields = self.fields(item.node, &LOCATION);
            let errors = self.report.error_count();
            let placement = self.location(object, &fields);
            let variables = fields.get("variables").map(|it| self.placed_variables(object, it));
            let levels = match fields.items("level").next() {
                Some(_) => self.each(fields.get("level"), Self::level_id),
                None => self.game.levels.first().map(|_| LevelId(0)).into_iter().collect(),
            };
            for level in levels {
                let present = self.game[level].placements.len();
                is_full[level.index()] = is_full[level.index()]
                    || self.allow_placements(present, 1, item.span()).is_none();
                if is_full[level.index()] {
                    continue;
                }
                if !fields.is_flawed && self.report.error_count() == errors {
                    self.warn_of_location(level, &placement, item.span());
                }
                let given = variables.clone().map(|variables| FirstValues {
                    level,
                    placement: present as u32,
                    variables,
                });
                self.game.first_values.extend(given);
                self.game.levels[level.index()].placements.push(placement.clone());
                if let Some(placed_by) = self.source_map.outline.placed_by.get_mut(level.index()) {
                    placed_by.push(PlacedBy::Location(place));
                }
            }
        }
        for level in &mut self.game.levels {
            level.placements.shrink_to_fit();
        }
        if self.source_map.wants_outline {
            let outlines = self.partials.iter().map(|it| ObjectOutline {
                parent: it.parent,
                second_id: it.second_id.clone(),
                points: it.points,
            });
            self.source_map.outline.objects = outlines.collect();
        }
    }

    fn location(&mut self, object: ObjectId, fields: &Fields) -> Placement {
        let [x, y] = ["x", "y"].map(|axis| self.number_or_default(fields, axis));
        let object = fields.get("state").and_then(|it| self.in_state(object, it)).unwrap_or(object);
        let default = self.placement(object, x, y);
        let speed = match self.game[object].speed {
            Expr::Fixed(speed) => speed,
            Expr::Variable(id) => self.game[id].start,
            Expr::Formula(_) => sim::Num::ZERO,
        };
        Placement {
            size: size_or(
                ["width", "height"].map(|side| self.optional_number(fields, side)),
                default.size,
            ),
            facing: self.optional_word(fields, "facing", &FACINGS).unwrap_or(default.facing),
            conduct: fields
                .get("action")
                .map_or(default.conduct, |action| self.conduct(action, speed)),
            player: fields.get("player").and_then(|player| self.player(player)).or(default.player),
            ..default
        }
    }

    fn in_state(&mut self, object: ObjectId, field: Field) -> Option<ObjectId> {
        let states: Vec<_> = self.game[object].states.iter().map(|(state, _)| *state).collect();
        let state = self.state_among(field, &states, &self.game[object].id.clone())?;
        self.game[object].in_state(state)
    }
}
