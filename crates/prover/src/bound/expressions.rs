//! What the ledger knows of the things and variables that an expression reads.

use sim::Num;
use sim::game::{Ability, Expr, ObjectId, OwnVariableId, Property, Target, Term, VariableId};

use super::firing::{Firing, Participant};
use super::intervals::{self, Interval, from_range, hull, to_range, truth};
use super::ledger::Ledger;
use super::powers::{ENDLESS, EPSILON, Range};
use crate::geometry::{Region, real};

/// All that a `WHO` may stand for.
#[derive(Default)]
struct Candidates {
    objects: Vec<ObjectId>,
    /// Holds all of their boxes.
    area: Option<Region>,
    may_be_nobody: bool,
}

impl Ledger {
    /// The ledger keeps one range for all own variables of a name, after those of the game's.
    pub(super) fn slot_of(&self, variable: OwnVariableId) -> VariableId {
        VariableId::new(self.game.variables.len() + variable.index())
    }

    /// For an amount whose `self` and `other` may be anything.
    pub(super) fn range(&self, amount: Expr) -> Range {
        self.range_in(amount, Firing::UNKNOWN)
    }

    pub(super) fn range_in(&self, amount: Expr, firing: Firing) -> Range {
        match amount {
            Expr::Fixed(value) => [real(value); 2],
            Expr::Variable(id) => {
                let additions = self.additions.iter().filter(|((_, variable), _)| *variable == id);
                additions.fold(self.values[id.index()], |sum, (_, more)| {
                    [sum[0] + more[0], sum[1] + more[1]]
                })
            }
            Expr::Formula(id) => self.range_of_term(&self.game[id].term, firing),
        }
    }

    pub(super) fn range_of_term(&self, term: &Term, firing: Firing) -> Range {
        to_range(intervals::of(term, &|term| self.known(term, firing)))
    }

    /// `None` leaves a term to be anything that it could be in any game.
    fn known(&self, term: &Term, firing: Firing) -> Option<Interval> {
        let (game, variable) = (&*self.game, |id| from_range(self.range(Expr::Variable(id))));
        let or_zero = |interval, may_be_zero| {
            hull(interval, if may_be_zero { [Num::ZERO; 2] } else { interval })
        };
        match *term {
            Term::Variable(id) => Some(variable(id)),
            Term::Count(group) => Some(from_range(self.count(game, group))),
            Term::Can(ability) => Some(truth(true, self.can(game, ability))),
            Term::Of(_, Property::Dashing) => Some(truth(true, self.can(game, Ability::Dash))),
            Term::InState(who, state) => {
                let Candidates { objects, may_be_nobody, .. } = self.candidates(who, firing)?;
                let is_in_it = || objects.iter().map(|it| game[*it].state == Some(state));
                Some(truth(may_be_nobody || is_in_it().any(|is| !is), is_in_it().any(|is| is)))
            }
            Term::Of(who, Property::Own(name)) => {
                let has_it = |it: &ObjectId| game[*it].variables.iter().any(|it| it.name == name);
                let candidates = self.candidates(who, firing);
                let is_certain =
                    candidates.is_some_and(|it| !it.may_be_nobody && it.objects.iter().all(has_it));
                Some(or_zero(variable(self.slot_of(name)), !is_certain))
            }
            Term::Of(who, axis @ (Property::X | Property::Y)) => {
                let Candidates { area, may_be_nobody, .. } = self.candidates(who, firing)?;
                let area = area.unwrap_or(Region::point([0.0; 2])).grown(EPSILON, EPSILON);
                let span = if axis == Property::X {
                    [area.left, area.right]
                } else {
                    [area.top, area.bottom]
                };
                Some(or_zero(from_range(span), may_be_nobody))
            }
            Term::Distance(ends) => {
                let [from, to] =
                    [self.candidates(ends[0], firing)?, self.candidates(ends[1], firing)?];
                let (a, b) =
                    from.area.zip(to.area).filter(|_| !from.may_be_nobody && !to.may_be_nobody)?;
                let across = (a.left - b.right).max(b.left - a.right).max(0.0);
                let upright = (a.top - b.bottom).max(b.top - a.bottom).max(0.0);
                Some(from_range([(across.hypot(upright) - 2.0 * EPSILON).max(0.0), f64::INFINITY]))
            }
            Term::Number(_)
            | Term::Of(..)
            | Term::Held(_)
            | Term::Input(_)
            | Term::Time
            | Term::TotalTime
            | Term::Angle(_)
            | Term::Random(_)
            | Term::Unary(..)
            | Term::Binary(..) => None,
        }
    }

    /// `None` where it may be anything, anywhere.
    fn candidates(&self, who: Target, firing: Firing) -> Option<Candidates> {
        let (participant, may_have_left) = match who {
            Target::Own => (firing.own, firing.is_delayed),
            Target::Other => (firing.other, firing.is_delayed),
            Target::Player => (Participant::Player, false),
            Target::Group(group) => {
                let members: Vec<usize> = self.members(&self.game, group).collect();
                let may_be_nobody = members.iter().all(|it| self.actors[*it].is_mortal);
                let actors =
                    self.among(&members).filter(|_| !self.has_character_in(&self.game, group))?;
                return Some(Candidates { may_be_nobody, ..actors });
            }
        };
        match participant {
            Participant::Player if may_have_left && self.controlled.is_some() => None,
            Participant::Player => Some(Candidates {
                objects: self.characters.iter().copied().collect(),
                // A spare is wherever it last was, which may be in another level.
                area: if may_have_left {
                    Some(Region::point([0.0; 2]).grown(ENDLESS, ENDLESS))
                } else {
                    self.extent
                },
                // A player who has no character left can still be asked, or set off a trigger.
                may_be_nobody: self.has_company || !self.asked.is_empty() || self.has_lost,
            }),
            Participant::Actor(place) => self.among(&self.family(place)),
            Participant::Nobody => {
                Some(Candidates { may_be_nobody: true, ..Candidates::default() })
            }
            Participant::Victim | Participant::Anyone => None,
        }
    }

    fn among(&self, places: &[usize]) -> Option<Candidates> {
        let actors = || places.iter().map(|place| &self.actors[*place]);
        actors().all(|it| it.becomes.is_empty() && !it.may_be_taken).then(|| Candidates {
            objects: actors().map(|it| it.object).collect(),
            area: actors().flat_map(|it| it.range.iter().copied()).reduce(Region::union),
            may_be_nobody: false,
        })
    }
}
