//! How a thing that no player controls moves by itself, in any of its states.

use sim::game::{Behaviour, Expr, Game, Level, MAX_SPEED, ObjectType, Stat, VariableId};
use sim::{Home, Num};

use super::intervals::widest;
use super::powers::{LIMITLESS, Range};
use super::{GiveUp, require};
use crate::geometry::{Region, real};

/// The ranges of amounts, and the variables whose present values an answer therefore rests on.
pub(super) struct Reading<'a> {
    pub(super) game: &'a Game,
    pub(super) variables: &'a [Num],
    pub(super) read: Vec<VariableId>,
}

impl Reading<'_> {
    pub(super) fn range(&mut self, amount: Expr) -> Range {
        match amount {
            Expr::Variable(id) => {
                self.read.push(id);
                [real(self.variables[id.index()]); 2]
            }
            Expr::Fixed(_) | Expr::Formula(_) => {
                widest(self.game, amount).map(|end| end.clamp(-LIMITLESS, LIMITLESS))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Motion {
    /// `None` if it never moves across.
    pub(super) speed: Option<f64>,
    /// How high it hops, if it does.
    pub(super) jump: Option<f64>,
    /// It may go any way that it is able to, not just ahead.
    pub(super) roams: bool,
    pub(super) minds_ledges: bool,
    /// It may be borne across at any height that it has.
    pub(super) hovers: bool,
    pub(super) gravity: Range,
    /// A multiple of its gravity.
    pub(super) falling: Range,
    pub(super) max_fall: Range,
    pub(super) width: Range,
    pub(super) height: Range,
}

fn hull(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Whether it takes time to change speed, and so may slide on from an earlier state.
pub(super) fn eases(game: &Game, form: Home) -> bool {
    [Stat::Acceleration, Stat::Friction].iter().any(|it| game[form.object].figure(*it).is_some())
}

impl Motion {
    /// Of one state that has no path.
    pub(super) fn of(form: Home, level: &Level, reading: &mut Reading<'_>) -> Result<Self, GiveUp> {
        let (game, object) = (reading.game, &reading.game[form.object]);
        let (mut speed, mut jump, mut drops, mut roams, mut floats) =
            (None, None, false, false, false);
        let mut minds_ledges = true;
        for behaviour in &game[form.conduct] {
            let own_speed = match *behaviour {
                Behaviour::Path { .. } | Behaviour::Orbit { .. } => return Err(GiveUp),
                Behaviour::Patrol { turn_at_ledges, speed } => {
                    let [least, most] = reading.range(turn_at_ledges);
                    minds_ledges &= least > 0.0 || most < 0.0;
                    speed
                }
                Behaviour::Chase { speed, .. } | Behaviour::Flee { speed, .. } => {
                    roams = true;
                    speed
                }
                Behaviour::Bounce { speed, .. } | Behaviour::Crawl { speed } => {
                    (roams, floats) = (true, true);
                    speed
                }
                Behaviour::Hop { .. } => {
                    jump = Some(reading.range(object.jump_height)[1].max(0.0));
                    continue;
                }
                Behaviour::Drop | Behaviour::Shooter { .. } => {
                    drops |= *behaviour == Behaviour::Drop;
                    continue;
                }
            };
            let most = reading.range(own_speed.unwrap_or(object.speed))[1].min(MAX_SPEED as f64);
            speed = Some(most.max(speed.unwrap_or(0.0)));
        }
        let own = reading.range(object.gravity);
        let multiple = match drops {
            // It hangs until it drops.
            true => [0.0_f64.min(own[0]), own[1].max(1.0)],
            false => own,
        };
        let pull = if multiple == [0.0; 2] { multiple } else { reading.range(level.gravity) };
        require(object.r#type != ObjectType::Projectile && multiple[0] >= 0.0 && pull[0] >= 0.0)?;
        let gravity = [if floats { 0.0 } else { multiple[0] * pull[0] }, multiple[1] * pull[1]];
        let mut figure = |stat, usual| match gravity[1] == 0.0 {
            true => [1.0; 2],
            false => reading.range(object.figure(stat).unwrap_or(usual)).map(|end| end.max(0.0)),
        };
        let [width, height] = Region::from(form.rect).size();
        Ok(Self {
            falling: figure(Stat::FallGravity, Num::ONE.into()),
            max_fall: figure(Stat::MaxFall, level.max_fall),
            speed,
            jump,
            roams,
            minds_ledges,
            hovers: false,
            gravity,
            width: [width; 2],
            height: [height; 2],
        })
    }

    /// All that either can do.
    pub(super) fn or(self, other: Self) -> Self {
        let most = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::max);
        Self {
            speed: most(self.speed, other.speed),
            jump: most(self.jump, other.jump),
            roams: self.roams || other.roams,
            minds_ledges: self.minds_ledges && other.minds_ledges,
            hovers: self.hovers || other.hovers,
            gravity: hull(self.gravity, other.gravity),
            falling: hull(self.falling, other.falling),
            max_fall: hull(self.max_fall, other.max_fall),
            width: hull(self.width, other.width),
            height: hull(self.height, other.height),
        }
    }

    /// With something else moving it across as well, at up to a speed.
    pub(super) fn borne(self, speed: f64) -> Self {
        Self { speed: Some(self.speed.unwrap_or(0.0) + speed), roams: true, hovers: true, ..self }
    }

    pub(super) fn keeps_its_size(&self) -> bool {
        self.width[0] == self.width[1] && self.height[0] == self.height[1]
    }
}
