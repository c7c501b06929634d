//! Finding the touches between things that no player controls.
//!
//! One sweep serves all that seek or are sought, while many seek and they are spread out.
//! Otherwise the channels' grids take over, which pay only for the pairs that a rule cares about.

use super::Tick;
use super::channels::{Channels, DECISIVE, LEFT_OUT};
use super::touches::overlap;
use crate::StepError;
use crate::event::MAX_TOUCHES;
use crate::lanes::Outline;
use crate::pairs::PairSorter;
use crate::sweep::Sweep;
use crate::tables::{Body, Flags};
use crate::units::Area;

/// How long to go without the sweep after it gave up.
const REST_TICKS: u32 = 60;
/// The sweep tries the sought against each other too, so it needs a seeker for each so many.
const MOST_MEMBERS_A_SEEKER: usize = 4;

/// Nothing here is trusted without a check, so the world may be restored under it.
#[derive(Default)]
pub(super) struct Neighbours {
    sweep: Sweep,
    rest: u32,
    /// For each thing, its [`role`] when the sweep's members were chosen.
    roles: Vec<u64>,
    interests: Vec<Interests>,
    /// For each thing, all that it covered in this tick.
    ways: Vec<Outline>,
    any_remembers: bool,
    are_seekers_few: bool,
    pairs: PairSorter,
    channels: Channels,
}

/// A bit for each channel.
#[derive(Clone, Copy, Default)]
struct Interests {
    seeks: u32,
    sought_by: u32,
}

/// All that decides which channels a body is in, unless it borrows its rules.
#[inline(always)]
fn role(body: &Body) -> u64 {
    let kind_and_flags = |body: &Body| bytemuck::cast_ref::<_, [[u32; 2]; 4]>(body)[3];
    let word = |body: &Body| bytemuck::cast::<_, u64>(kind_and_flags(body));
    word(body) & word(&Body { kind: u32::MAX, flags: DECISIVE, ..Body::default() })
}

impl Tick<'_> {
    /// Lists the touches in order, and says whether any rule may need their history.
    pub(super) fn find_sought_touches(&mut self) -> bool {
        if !self.work.survey.unplayed.intersects(Flags::SEEKS | Flags::BORROWS_RULES) {
            return false;
        }
        let mut neighbours = std::mem::take(&mut self.work.neighbours);
        neighbours.rest = neighbours.rest.saturating_sub(1);
        let (pairs, any_remembers) = if neighbours.rest == 0 && self.sweep(&mut neighbours) {
            (neighbours.pairs.sorted(self.state.bodies.len()), neighbours.any_remembers)
        } else {
            let channels = &mut neighbours.channels;
            let boxes = (0..self.thing_count()).map(|thing| self.swept_area(thing));
            if let Err(own) = channels.find_pairs(self.sight(), boxes, MAX_TOUCHES) {
                self.fail(StepError::TooManyTouches(self.engine.object(self.body(own)).id.clone()));
            }
            channels.pairs.retain(|pair| self.meet(pair.own(), pair.other()));
            (&channels.pairs[..], channels.any_remembers)
        };
        self.work.touches.extend(pairs.iter().map(|pair| overlap(pair.own(), pair.other())));
        self.work.neighbours = neighbours;
        any_remembers
    }

    /// Finds the pairs that met, or says that it can't.
    #[inline(never)]
    fn sweep(&self, neighbours: &mut Neighbours) -> bool {
        if self.engine.channel_count > u32::BITS as usize {
            return false;
        }
        let bodies = &self.state.bodies[..];
        let is_stale = neighbours.look_over(bodies, &self.work.survey.starts);
        if is_stale || self.work.survey.unplayed.intersects(Flags::BORROWS_RULES) {
            self.choose_members(neighbours);
        }
        if neighbours.are_seekers_few {
            neighbours.rest = REST_TICKS;
            return false;
        }
        let Neighbours { sweep, ways, interests, pairs, .. } = neighbours;
        let interests = &interests[..bodies.len()];
        let any_spares = self.work.survey.unplayed.intersects(Flags::PROJECTILE);
        pairs.clear();
        let mut tried = 0;
        let is_done = sweep.each_pair(ways, MAX_TOUCHES / 2, |a, b| {
            tried += 1;
            let is_plain = !any_spares && bodies[a as usize].area.overlaps(bodies[b as usize].area);
            if is_plain || self.meet(a, b) {
                let (of_a, of_b) = (interests[a as usize], interests[b as usize]);
                if of_a.seeks & of_b.sought_by != 0 {
                    pairs.add(a, b);
                }
                if of_b.seeks & of_a.sought_by != 0 {
                    pairs.add(b, a);
                }
            }
        });
        let was_worth_it = is_done && tried <= pairs.len() + bodies.len();
        neighbours.rest = if was_worth_it { 0 } else { REST_TICKS };
        is_done
    }

    #[inline(never)]
    fn choose_members(&self, neighbours: &mut Neighbours) {
        let Neighbours { sweep, roles, interests, any_remembers, are_seekers_few, .. } = neighbours;
        roles.clear();
        roles.extend(self.state.bodies.iter().map(role));
        interests.clear();
        let mut in_use = 0;
        *any_remembers = false;
        interests.extend((0..).zip(&self.state.bodies).map(|(thing, body)| {
            let seeker = self.sight().as_seeker(thing);
            let seeks = seeker.map_or(0, |(channel, _)| 1 << channel);
            in_use |= seeks;
            *any_remembers |= seeker.is_some_and(|(_, remembers)| remembers);
            let channels =
                if body.is(LEFT_OUT) { &[][..] } else { &self.engine.facts(body).sought_by };
            Interests {
                seeks,
                sought_by: channels.iter().fold(0, |bits, channel| bits | 1 << channel),
            }
        }));
        let are_members = || interests.iter().map(|it| it.seeks | it.sought_by & in_use != 0);
        let seekers = interests.iter().filter(|it| it.seeks != 0).count();
        *are_seekers_few = are_members().filter(|is| *is).count() > MOST_MEMBERS_A_SEEKER * seekers;
        sweep.set_members(are_members());
    }
}

impl Neighbours {
    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        self.roles.clear();
        self.sweep.renumber(new_places);
    }

    /// Notes each thing's way, and says whether any has a new role.
    #[inline(never)]
    fn look_over(&mut self, bodies: &[Body], starts: &[Area]) -> bool {
        let count = bodies.len();
        let mut changed = u64::from(self.roles.len() != count);
        self.roles.resize(count, 0);
        self.ways.resize(count, Outline::default());
        let before = starts[..count].iter().zip(&self.roles);
        for ((way, body), (start, then)) in self.ways.iter_mut().zip(bodies).zip(before) {
            *way = Outline::of(body.area).union(Outline::of(*start));
            changed |= then ^ role(body);
        }
        changed != 0
    }
}
