//! Entering in the ledger what a rule does to the motion of a thing.

use std::collections::BTreeSet;

use sim::game::{Binary, Expr, MAX_SPEED, Property, Target, Term, Unary};

use super::effects::Targets;
use super::faults::Fault;
use super::firing::{Effects, Firing, Site};
use super::ledger::Ledger;
use super::powers::{LIMITLESS, Range};

pub(super) fn largest([least, most]: Range) -> f64 {
    least.abs().max(most.abs())
}

/// How the value that a velocity is set to compares with that velocity itself.
///
/// With intervals alone, `max(self.vy, 400)` or `self.vy / 2` could be any speed at all.
struct Comparison<'a> {
    ledger: &'a Ledger,
    firing: Firing,
    own: Term,
}

impl Comparison<'_> {
    fn range(&self, term: &Term) -> Range {
        self.ledger.range_of_term(term, self.firing)
    }

    /// The other operand, if one of the two is within a range.
    fn beside<'t>(
        &self,
        [a, b]: &'t [Term; 2],
        [least, most]: Range,
        either: bool,
    ) -> Option<&'t Term> {
        let fits = |term| self.range(term)[0] >= least && self.range(term)[1] <= most;
        if fits(b) { Some(a) } else { (either && fits(a)).then_some(b) }
    }

    /// What a term is a fraction of, with the fraction in a range.
    fn whole_of<'t>(&self, term: &'t Term, fractions: Range) -> Option<&'t Term> {
        if let Term::Binary(Binary::Multiply, both) = term {
            self.beside(both, fractions, true)
        } else if let Term::Binary(Binary::Divide, both) = term {
            self.beside(both, [1.0, f64::INFINITY], false)
        } else {
            None
        }
    }

    /// A number that the term is at least, unless it is at least the velocity itself.
    /// It is infinite for a term that always is.
    fn floor(&self, term: &Term) -> f64 {
        let related = if *term == self.own {
            f64::INFINITY
        } else if let Term::Binary(Binary::Max, both) = term {
            self.floor(&both[0]).max(self.floor(&both[1]))
        } else if let Term::Binary(Binary::Min, both) = term {
            self.floor(&both[0]).min(self.floor(&both[1]))
        } else if let Term::Binary(Binary::Add, both) = term {
            self.beside(both, [0.0, f64::INFINITY], true)
                .map_or(f64::NEG_INFINITY, |it| self.floor(it))
        } else {
            self.whole_of(term, [0.0, 1.0]).map_or(f64::NEG_INFINITY, |it| self.floor(it).min(0.0))
        };
        related.max(self.range(term)[0])
    }

    /// A speed that the term is no greater than, unless it is no greater than the velocity's own.
    fn size(&self, term: &Term) -> f64 {
        let related = if *term == self.own {
            0.0
        } else if let Term::Binary(Binary::Max | Binary::Min, both) = term {
            self.size(&both[0]).max(self.size(&both[1]))
        } else if let Term::Unary(Unary::Negate | Unary::Abs, operand) = term {
            self.size(operand)
        } else {
            self.whole_of(term, [-1.0, 1.0]).map_or(f64::INFINITY, |it| self.size(it))
        };
        related.min(largest(self.range(term)))
    }
}

impl Effects<'_> {
    /// The `floor` and the `size` of what `set` or `add` makes a velocity.
    fn compare(&self, own: Term, value: Expr, adds: bool, firing: Firing) -> [f64; 2] {
        let range = self.ledger.range_in(value, firing);
        let [floor, size] = match value {
            _ if adds => {
                [if range[0] >= 0.0 { f64::INFINITY } else { f64::NEG_INFINITY }, f64::INFINITY]
            }
            Expr::Formula(id) => {
                let comparison = Comparison { ledger: self.ledger, firing, own };
                [comparison.floor(&self.game[id].term), comparison.size(&self.game[id].term)]
            }
            Expr::Fixed(_) | Expr::Variable(_) => [range[0], largest(range)],
        };
        [floor.max(-MAX_SPEED as f64), size.min(MAX_SPEED as f64)]
    }

    pub(super) fn set_vx(
        &mut self,
        who: Target,
        value: Expr,
        adds: bool,
        targets: Targets,
        firing: Firing,
    ) {
        let [_, speed] = self.compare(Term::Of(who, Property::Vx), value, adds, firing);
        self.send_across(speed, targets);
    }

    /// It may be kept at a speed for any length of time, and keeps its speed upwards meanwhile.
    pub(super) fn send_across(&mut self, speed: f64, Targets { player, actors }: Targets) {
        actors.into_iter().for_each(|it| self.ledger.actors[it].urge([speed, 0.0]));
        if player {
            self.ledger.shove = self.ledger.shove.max(speed);
            self.ledger.hovers = true;
        }
    }

    pub(super) fn set_vy(
        &mut self,
        who: Target,
        value: Expr,
        adds: bool,
        targets: Targets,
        firing: Firing,
    ) {
        let [floor, speed] = self.compare(Term::Of(who, Property::Vy), value, adds, firing);
        let up = if Fault::NoRiseFromASetSpeed.is_planted() { 0.0 } else { (-floor).max(0.0) };
        self.throw_actors(&targets.actors, [0.0, speed], up > 0.0);
        if targets.player {
            self.ledger.note_upright_speed([-up, speed]);
            if floor > 0.0 {
                self.ledger.brake(floor);
            } else {
                self.throw(firing.site, self.powers.height_of_throw(up));
            }
        }
    }

    pub(super) fn push(
        &mut self,
        [x, y]: [Expr; 2],
        away: Option<Expr>,
        targets: Targets,
        firing: Firing,
    ) {
        let away = away.map_or(0.0, |speed| largest(self.ledger.range_in(speed, firing)));
        let [x, y] = [x, y].map(|speed| self.ledger.range_in(speed, firing));
        let [x, y] = [x, y].map(|[least, most]| [least - away, most + away]);
        self.throw_actors(&targets.actors, [x, y].map(largest), y[0] < 0.0);
        if targets.player {
            self.ledger.shove = self.ledger.shove.max(largest(x));
            self.ledger.note_upright_speed(y);
            if y[0] > 0.0 && largest(x) == 0.0 {
                self.ledger.brake(y[0]);
            } else {
                self.throw(firing.site, self.powers.height_of_throw(-y[0]));
            }
        }
    }

    fn throw_actors(&mut self, actors: &BTreeSet<usize>, speed: [f64; 2], may_rise: bool) {
        for &place in actors {
            let actor = &mut self.ledger.actors[place];
            if may_rise { actor.fling(speed) } else { actor.urge(speed) }
        }
    }

    /// The action `move`, which only what has no weight obeys upwards.
    pub(super) fn direct(&mut self, speed: Option<Expr>, targets: Targets, firing: Firing) {
        let (game, ledger) = (self.game, &mut *self.ledger);
        let given = speed.map(|speed| ledger.range_in(speed, firing)[1].max(0.0));
        for place in targets.actors {
            let speed =
                given.unwrap_or(ledger.range(game[ledger.actors[place].object].speed)[1].max(0.0));
            ledger.actors[place].urge([speed; 2]);
        }
        if targets.player {
            ledger.direct_players(given.unwrap_or(0.0));
        }
    }

    /// A player is thrown to a height, or with 0 has its fall broken.
    pub(super) fn throw(&mut self, site: Site, height: f64) {
        let ledger = &mut *self.ledger;
        let slot = match site {
            Site::Near { actor, gap } => {
                let actor = &mut ledger.actors[actor];
                actor.throw_gap = actor.throw_gap.max(gap);
                &mut actor.throw
            }
            Site::Footing => &mut ledger.throw_from_footing,
            Site::Anywhere if height <= 0.0 => return ledger.hovers = true,
            Site::Anywhere => &mut ledger.throw_anywhere,
        };
        *slot = Some(slot.unwrap_or(0.0).max(height.min(LIMITLESS)));
    }

    /// The action `refill`.
    pub(super) fn refill(&mut self, site: Site) {
        let ledger = &mut *self.ledger;
        match site {
            Site::Near { actor, gap } => {
                let actor = &mut ledger.actors[actor];
                (actor.refills, actor.throw_gap) = (true, actor.throw_gap.max(gap));
            }
            Site::Footing | Site::Anywhere => ledger.refills_anywhere = true,
        }
    }
}

impl Ledger {
    /// A fall that is set to some speed downwards lasts no longer than one that can't exceed it.
    fn brake(&mut self, speed: f64) {
        self.braked_fall = Some(self.braked_fall.map_or(speed, |slowest| slowest.min(speed)));
    }

    /// With 0, a `move` is at the character's own speed.
    pub(super) fn direct_players(&mut self, speed: f64) {
        (self.shove, self.flown, self.hovers) =
            (self.shove.max(speed), self.flown.max(speed), true);
    }
}
