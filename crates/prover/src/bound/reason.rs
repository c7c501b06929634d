//! Telling the author what blocks the way, and where. Nothing here affects a verdict.

use sim::game::{Action, Tile};

use super::ledger::Actor;
use super::powers::Powers;
use super::reach::Reach;
use super::{Analysis, Peril, Sure};
use crate::geometry::{Area, place_name, tile};
use crate::search::{Field, is_way_out};

impl Analysis<'_> {
    fn name(&self, actor: &Actor) -> String {
        let (game, ground) = (self.world.game(), &self.world.game()[self.world.level()].ground);
        let place = actor.start.map(|area| format!(" at {}", place_name(ground, area.centre())));
        format!("\"{}\"{}", game[actor.object].id, place.unwrap_or_default())
    }

    pub(super) fn reason(&self, peril: Option<Peril>) -> (String, Option<[f64; 2]>) {
        let game = self.world.game();
        let ground = &game[self.world.level()].ground;
        let goals = || self.ledger.actors.iter().filter(|actor| is_way_out(game, actor.object));
        let goal = goals().find(|goal| !goal.is_touched);
        let end = self.last_foothold();
        let at = place_name(ground, end);
        let blockage = match (peril, goal) {
            (Some(Peril::Camera), _) => {
                let limit = [self.barriers[0].left, end[1]];
                let at = place_name(ground, limit);
                return (
                    format!(
                        "the camera scrolls faster than the player can move, and leaves them behind by {at}"
                    ),
                    Some(limit),
                );
            }
            (Some(Peril::Damage), _) => {
                format!("the damage on the way can't be survived beyond {at}")
            }
            (None, Some(goal)) if self.is_walled_in(goal).unwrap_or(false) => {
                let centre = goal.start.map(Area::centre);
                return (
                    format!(
                        "{} is walled off from the start, with no opening that the player fits through",
                        self.name(goal)
                    ),
                    centre,
                );
            }
            (None, None) => return self.reason_without_a_far_goal(goals().next()),
            (None, Some(_)) => self.blockage(end),
        };
        let lead = goal.map(|goal| format!("{} can't be reached: ", self.name(goal)));
        (lead.unwrap_or_default() + &blockage, Some(end))
    }

    fn reason_without_a_far_goal(&self, goal: Option<&Actor>) -> (String, Option<[f64; 2]>) {
        let game = self.world.game();
        let ends_level = |action: &Action| {
            matches!(action, Action::NextLevel | Action::Win | Action::GotoLevel { .. })
        };
        let is_here = |levels: &[_]| levels.is_empty() || levels.contains(&self.world.level());
        let triggers = game.triggers.iter().filter(|trigger| is_here(&trigger.levels));
        let trigger = triggers
            .map(|it| &game[it.rule])
            .find(|rule| rule.steps.iter().flat_map(|step| step.action.options()).any(ends_level));
        let end = self.last_foothold();
        let at = place_name(&game[self.world.level()].ground, end);
        match (goal, trigger) {
            (Some(goal), _) => (
                format!(
                    "{} can be reached, but what its rule needs can never come about",
                    self.name(goal)
                ),
                goal.start.map(Area::centre),
            ),
            (None, Some(rule)) => (
                format!(
                    "what {} waits for can never come about; the player can get as far as {at}",
                    rule.label
                ),
                Some(end),
            ),
            (None, None) => (
                format!(
                    "nothing that can happen in the level completes it; the player can get as far as {at}"
                ),
                Some(end),
            ),
        }
    }

    /// Of all that can be stood on, the place nearest to the way out.
    fn last_foothold(&self) -> [f64; 2] {
        let (field, lift) = (Field::new(self.world), self.powers.height[0] / 2.0);
        let mut places = Vec::new();
        for floor in &self.land.floors {
            for [left, right] in self.reach.parts(floor.grown(-1.0, 0.0)) {
                let steps = ((right - left) / self.land.cell) as u32;
                let xs =
                    (0..=steps).map(|step| left + f64::from(step) * self.land.cell).chain([right]);
                places.extend(xs.map(|x| [x, floor.top - lift]));
            }
        }
        let start = self.starts.first().map_or([0.0; 2], |spot| [spot.left, spot.top - lift]);
        places.into_iter().rev().min_by_key(|place| field.cost(*place)).unwrap_or(start)
    }

    /// Whether not even a flier could get to a goal through the tiles.
    fn is_walled_in(&self, goal: &Actor) -> Sure<bool> {
        let flier = Powers { gravity: [0.0; 2], wall_jumps: false, ..self.powers };
        let mut reach = Reach::new(self.land);
        reach.set_rules(self.land, flier, &[], self.effort)?;
        self.starts.iter().try_for_each(|start| reach.put(*start))?;
        reach.explore(&self.land.pads(&flier), self.effort)?;
        Ok(!goal.range.iter().any(|area| reach.meets(self.touching(*area, false))))
    }

    fn blockage(&self, end: [f64; 2]) -> String {
        let (ground, cell) = (&self.world.game()[self.world.level()].ground, self.land.cell);
        let at = place_name(ground, end);
        let around = Area { left: end[0], right: end[0], top: end[1], bottom: end[1] }
            .grown(cell + self.powers.width[1], cell / 4.0);
        if let Some((door, _)) = self.doors().find(|(_, area)| area.meets(around)) {
            return format!(
                "{} blocks the way, and nothing that can be reached opens it",
                self.name(door)
            );
        }
        let [across, upright] = Field::new(self.world).heading(end);
        let [column, row] = end.map(|at| (at / cell).floor() as i64);
        let is_at_gap =
            upright >= 0 && tile(ground, column + i64::from(across), row + 1) == Tile::Empty;
        let is_at_edge = [-1, 1].into_iter().any(|side| {
            tile(ground, column + side, row + 1) == Tile::Empty
                && tile(ground, column + side, row) == Tile::Empty
        });
        if is_at_gap || is_at_edge {
            format!("the gap after {at} is too wide, or what lies beyond it too high")
        } else {
            format!("the way on from {at} is too high for a jump of {:.0} pixels", self.powers.jump)
        }
    }
}
