//! The touches of the players' characters, which are tried against everything.

use super::overlap;
use crate::spatial::simd::OverlapProbe;
use crate::tables::Body;
use crate::tick::Tick;
use crate::tick::shortcuts::Shortcut;

impl Tick<'_> {
    pub(super) fn find_players_touches(&mut self) {
        for number in 0..self.state.players.len() {
            let character = self.state.players[number].thing;
            if !self.is_present(character) {
                continue;
            }
            if Shortcut::ProbeNearPlayers.is_allowed() {
                self.try_those_near(character);
            } else {
                (0..self.thing_count()).for_each(|other| self.try_against(character, other));
            }
        }
    }

    fn try_against(&mut self, character: u32, other: u32) {
        if other != character && self.meet(character, other) {
            self.note_both([overlap(character, other), overlap(other, character)]);
        }
    }

    /// A shortcut: nothing has outrun the farthest mover, so most things fail one cheap test.
    fn try_those_near(&mut self, character: u32) {
        let reach = OverlapProbe::new(self.swept_area(character).grown(self.farthest_move()));
        let mut next = 0;
        while let Some(other) = first_hit(reach, &self.state.bodies, next) {
            Shortcut::ProbeNearPlayers.note_taken();
            next = other + 1;
            self.try_against(character, other as u32);
        }
    }
}

/// Things that appeared together are mostly together, so a few at a time are passed over.
#[inline(never)]
fn first_hit(probe: OverlapProbe, bodies: &[Body], first: usize) -> Option<usize> {
    const FEW: usize = 8;
    let (fews, rest) = bodies[first..].as_chunks::<FEW>();
    let place_in = |few: &[Body]| few.iter().position(|body| probe.hits_around([body.area]));
    let mut near = (first..)
        .step_by(FEW)
        .zip(fews)
        .filter(|(_, few)| probe.hits_around(few.iter().map(|body| body.area)));
    near.find_map(|(start, few)| Some(start + place_in(few)?))
        .or_else(|| Some(bodies.len() - rest.len() + place_in(rest)?))
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn trying_those_near_equals_trying_everything() {
        assert_equal_to_plain_code(&[Shortcut::ProbeNearPlayers]);
    }
}
