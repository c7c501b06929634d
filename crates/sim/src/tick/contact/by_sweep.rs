//! A shortcut: one sweep along the level serves all that seek or are sought, while many seek and
//! they are spread out.
//!
//! It finds exactly the touches that `by_channels` would.

use super::by_channels::{DECISIVE, LEFT_OUT};
use super::overlaps;
use crate::event::MAX_TOUCHES;
use crate::spatial::pairs::PairSorter;
use crate::spatial::simd::SimdBox;
use crate::spatial::sweep::Sweep;
use crate::tables::{Body, Flags};
use crate::tick::Tick;
use crate::tick::shortcuts::Shortcut;
use crate::units::Aabb;

/// How long to go without the sweep after it gave up.
const REST_TICKS: u32 = 60;
/// The sweep tries the sought against each other too, so it needs a seeker for each so many.
const MOST_MEMBERS_A_SEEKER: usize = 4;

/// Nothing here is trusted without a check, so the world may be restored under it.
#[derive(Default)]
pub(super) struct Sweeper {
    sweep: Sweep,
    rest: u32,
    /// For each thing, its [`role`] when the sweep's members were chosen.
    roles: Vec<u64>,
    interests: Vec<Interests>,
    remembers: Vec<bool>,
    /// For each thing, all that it covered in this tick.
    ways: Vec<SimdBox>,
    any_remembers: bool,
    are_seekers_few: bool,
    pairs: PairSorter,
}

/// A bit for each channel.
#[derive(Clone, Copy, Default, PartialEq)]
struct Interests {
    seeks: u32,
    sought_by: u32,
}

/// All that decides which channels a body is in, unless it borrows its rules.
#[inline(always)]
fn role(body: &Body) -> u64 {
    let archetype_and_flags = |body: &Body| bytemuck::cast_ref::<_, [[u32; 2]; 4]>(body)[3];
    let word = |body: &Body| bytemuck::cast::<_, u64>(archetype_and_flags(body));
    word(body) & word(&Body { archetype: u32::MAX, flags: DECISIVE, ..Body::default() })
}

impl Tick<'_> {
    /// Like `find_by_channels`, or `None` where the sweep is the wrong tool.
    pub(super) fn find_by_sweep(&mut self) -> Option<bool> {
        let mut sweeper = std::mem::take(&mut self.scratch.contact.sweeper);
        sweeper.rest = sweeper.rest.saturating_sub(1);
        let is_due = Shortcut::Sweep.is_allowed() && sweeper.rest == 0;
        let found = (is_due && self.sweep(&mut sweeper)).then(|| {
            let pairs = sweeper.pairs.sorted(self.state.bodies.len());
            if !pairs.is_empty() {
                Shortcut::Sweep.note_taken();
            }
            self.scratch.contact.touches.extend(overlaps(pairs));
            sweeper.any_remembers
        });
        self.scratch.contact.sweeper = sweeper;
        found
    }

    /// Finds the pairs that met, or says that it can't.
    #[inline(never)]
    fn sweep(&self, sweeper: &mut Sweeper) -> bool {
        if self.engine.channel_count > u32::BITS as usize {
            return false;
        }
        let bodies = &self.state.bodies[..];
        let is_stale = sweeper.look_over(bodies, &self.tick_start().areas);
        if self.tick_start().unplayed.intersects(Flags::BORROWS_RULES)
            || is_stale && !self.keeps_members(sweeper)
        {
            self.choose_members(sweeper);
        }
        if sweeper.are_seekers_few {
            sweeper.rest = REST_TICKS;
            return false;
        }
        let Sweeper { sweep, ways, interests, pairs, .. } = sweeper;
        let interests = &interests[..bodies.len()];
        let any_spares = self.tick_start().unplayed.intersects(Flags::PROJECTILE);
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
        sweeper.rest = if was_worth_it { 0 } else { REST_TICKS };
        is_done
    }

    /// With whether it remembers its touches.
    #[inline]
    fn interests_of(&self, thing: u32, body: &Body) -> (Interests, bool) {
        let seeker = self.read().as_seeker(thing);
        let channels = if body.is(LEFT_OUT) { &[][..] } else { &self.engine.facts(body).sought_by };
        let interests = Interests {
            seeks: seeker.map_or(0, |(channel, _)| 1 << channel),
            sought_by: channels.iter().fold(0, |bits, channel| bits | 1 << channel),
        };
        (interests, seeker.is_some_and(|(_, remembers)| remembers))
    }

    /// Takes note of new roles that change no interest, as most changes of state don't.
    #[inline(never)]
    fn keeps_members(&self, sweeper: &mut Sweeper) -> bool {
        let Sweeper { roles, interests, remembers, .. } = sweeper;
        interests.len() == roles.len()
            && roles.iter_mut().zip(&self.state.bodies).enumerate().all(|(thing, (then, body))| {
                std::mem::replace(then, role(body)) == role(body)
                    || self.interests_of(thing as u32, body) == (interests[thing], remembers[thing])
            })
    }

    #[inline(never)]
    fn choose_members(&self, sweeper: &mut Sweeper) {
        let Sweeper { sweep, roles, interests, remembers, any_remembers, are_seekers_few, .. } =
            sweeper;
        roles.clear();
        roles.extend(self.state.bodies.iter().map(role));
        interests.clear();
        remembers.clear();
        for (thing, body) in (0..).zip(&self.state.bodies) {
            let (of_it, does_remember) = self.interests_of(thing, body);
            interests.push(of_it);
            remembers.push(does_remember);
        }
        let in_use = interests.iter().fold(0, |bits, it| bits | it.seeks);
        *any_remembers = remembers.contains(&true);
        let are_members = || interests.iter().map(|it| it.seeks | it.sought_by & in_use != 0);
        let seekers = interests.iter().filter(|it| it.seeks != 0).count();
        *are_seekers_few = are_members().filter(|is| *is).count() > MOST_MEMBERS_A_SEEKER * seekers;
        sweep.set_members(are_members());
    }
}

impl Sweeper {
    pub(super) fn renumber(&mut self, new_places: &[u32]) {
        self.roles.clear();
        self.interests.clear();
        self.sweep.renumber(new_places);
    }

    /// Notes each thing's way, and says whether any has a new role.
    #[inline(never)]
    fn look_over(&mut self, bodies: &[Body], starts: &[Aabb]) -> bool {
        let count = bodies.len();
        let mut changed = u64::from(self.roles.len() != count);
        self.roles.resize(count, 0);
        self.ways.resize(count, SimdBox::default());
        let before = starts[..count].iter().zip(&self.roles);
        for ((way, body), (start, then)) in self.ways.iter_mut().zip(bodies).zip(before) {
            *way = SimdBox::of(body.area).union(SimdBox::of(*start));
            changed |= then ^ role(body);
        }
        changed != 0
    }
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn the_sweep_equals_the_channels() {
        assert_equal_to_plain_code(&[Shortcut::Sweep]);
    }
}
