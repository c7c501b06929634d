//! Where the view is, and what that does to the players and to sleepers.

use crate::game::{CameraId, CameraMode, Side};
use crate::tables::{Flags, NONE};
use crate::tick::Tick;
use crate::units::{self, Aabb, Parts};

/// The view rises above the level's top only to keep this fraction of itself clear over a head.
const HEADROOM_DIVISOR: Parts = 8;

impl Tick<'_> {
    fn mode(&self) -> CameraMode {
        *self.game[CameraId(self.state.header.camera)].mode.get(&self.state.variables)
    }

    pub(super) fn view(&self) -> Aabb {
        let ([x, y], [width, height]) = (self.state.header.view, self.engine.view);
        Aabb::at(x, y, width, height)
    }

    pub(crate) fn move_camera(&mut self) {
        let speed = self.value(self.game[CameraId(self.state.header.camera)].speed);
        self.aim_camera(units::stride(units::velocity(speed)));
        for number in 0..self.state.players.len() {
            let thing = self.state.players[number].thing;
            if self.mode() == CameraMode::Scroll
                && self.is_present(thing)
                && self.body(thing).area.right <= self.view().left
            {
                self.kill_by_nobody(thing);
            }
            // A camera that a rule sets as the level begins is the one to come back to.
            if self.state.header.level_ticks == 1 {
                self.state.players[number].checkpoint_camera = self.state.header.camera;
            }
        }
    }

    /// Puts the view where its mode wants it, after a scroll of some distance.
    pub(super) fn aim_camera(&mut self, scrolled: Parts) {
        let camera = &self.game[CameraId(self.state.header.camera)];
        let [x, y] = self.state.header.view;
        self.state.header.view = match (self.mode(), self.framing()) {
            (CameraMode::Fixed, _) => [self.length(camera.x), self.length(camera.y)],
            (CameraMode::Follow, framing) => self.inside_level(framing.unwrap_or([x, y])),
            (CameraMode::Scroll, framing) => {
                self.inside_level([x + scrolled, framing.map_or(y, |[_, y]| y)])
            }
        };
        if self.engine.has_sleepers {
            let view = self.view();
            for body in self
                .state
                .bodies
                .iter_mut()
                .filter(|body| body.is(Flags::ASLEEP) && body.area.overlaps(view))
            {
                body.flags -= Flags::ASLEEP;
            }
        }
    }

    fn inside_level(&self, [x, y]: [Parts; 2]) -> [Parts; 2] {
        let [width, height] = self.engine.view;
        [x.min(self.terrain.width - width).max(0), y.min(self.terrain.height - height)]
    }

    /// The view that is centred on the players, or on the lead where they don't all fit.
    fn framing(&self) -> Option<[Parts; 2]> {
        let [width, height] = self.engine.view;
        let mut all = self
            .state
            .characters()
            .map(|character| self.body(character).area)
            .reduce(Aabb::union)?;
        if all.width() > width || all.height() > height {
            let lead = self
                .state
                .players
                .get(self.state.header.lead as usize)
                .map_or(NONE, |player| player.thing);
            let lead = self
                .body(if self.is_present(lead) { lead } else { self.state.characters().next()? })
                .area;
            all = if all.width() > width {
                lead
            } else {
                Aabb { top: lead.top, bottom: lead.bottom, ..all }
            };
        }
        let highest = (all.top - height / HEADROOM_DIVISOR).min(0);
        Some([all.left - (width - all.width()) / 2, (all.centre()[1] - height / 2).max(highest)])
    }

    /// How far a player can go before a side of the view that is a wall.
    pub(crate) fn room_in_view(&self, area: Aabb, side: Side) -> Parts {
        let is_wall = match self.mode() {
            CameraMode::Follow => self.state.characters().nth(1).is_some(),
            CameraMode::Scroll => side == Side::Right,
            CameraMode::Fixed => false,
        };
        match side {
            Side::Left if is_wall => (area.left - self.view().left).max(0),
            Side::Right if is_wall => (self.view().right - area.right).max(0),
            Side::Left | Side::Right | Side::Top | Side::Bottom => Parts::MAX,
        }
    }
}
