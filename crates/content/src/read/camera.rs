//! Cameras.

use sim::Num;
use sim::game::{Camera, CameraId, CameraMode, MAX_PIXELS, Pick, Upright};

use super::Reader;
use super::fields::{Field, Fields};
use crate::json::JsonType;
use crate::keys::game::{CAMERA, CAMERA_MODES, DEAD_ZONE, SCROLL_WAYS};
use crate::report::Span;

impl Reader<'_> {
    pub(crate) fn camera(&mut self, field: Option<Field>, whole: Span) -> CameraId {
        let fields = self.inner_fields(field, &CAMERA, whole);
        self.camera_of(&fields)
    }

    /// The camera that a game, a theme or a level gives, if it gives one.
    pub(crate) fn own_camera(&mut self, owner: &Fields) -> Option<CameraId> {
        self.merged_fields(owner, "camera").map(|fields| self.camera_of(&fields))
    }

    fn camera_of(&mut self, fields: &Fields) -> CameraId {
        let upright =
            fields.get("followY").and_then(|it| self.upright(it)).unwrap_or(Upright::Follows);
        let mode =
            self.pick(Some(CameraMode::Follow), |reader| reader.camera_mode(fields, upright));
        let [speed, x, y, look_ahead] =
            ["speed", "x", "y", "lookAhead"].map(|name| self.amount_or_default(fields, name));
        let is_at_the_bottom = upright == Upright::Stays
            && fields.get("y").is_none()
            && mode.iter().flat_map(Pick::options).all(|it| *it != CameraMode::Fixed);
        let dead_zone = match fields.get("deadZone") {
            Some(both) if !matches!(both.node.kind(), JsonType::Map | JsonType::List) => {
                [self.amount_or_default(fields, "deadZone"); 2]
            }
            zone => {
                let zone = self.inner_fields(zone, &DEAD_ZONE, fields.span);
                ["width", "height"].map(|side| self.amount_or_default(&zone, side))
            }
        };
        self.game.cameras.push(Camera {
            mode: mode.unwrap_or(Pick::Fixed(CameraMode::Follow)),
            speed,
            x,
            y: if is_at_the_bottom { Num::whole(MAX_PIXELS).into() } else { y },
            dead_zone,
            look_ahead,
            upright,
        });
        CameraId::new(self.game.cameras.len() - 1)
    }

    fn upright(&mut self, field: Field) -> Option<Upright> {
        if let Some(way) = field.node.text().and_then(|word| SCROLL_WAYS.find(word)) {
            return Some(*way);
        }
        let is_a_truth = |word: &str| word.to_lowercase().parse::<bool>().is_ok();
        if field.node.text().is_some_and(|word| !is_a_truth(word)) {
            return self.wrong(field, "true, false, \"up\" or \"down\"");
        }
        Some(if self.boolean(field)? { Upright::Follows } else { Upright::Stays })
    }

    fn camera_mode(&mut self, camera: &Fields, upright: Upright) -> Option<CameraMode> {
        let follows = camera.get("followPlayer").and_then(|field| self.boolean(field));
        if let Some(mode) = camera.get("mode") {
            return self.word(mode, &CAMERA_MODES).copied();
        }
        Some(match follows {
            Some(true) => CameraMode::Follow,
            _ if camera.get("speed").is_some()
                || matches!(upright, Upright::ScrollsUp | Upright::ScrollsDown) =>
            {
                CameraMode::Scroll
            }
            Some(false) => CameraMode::Fixed,
            None => CameraMode::Follow,
        })
    }
}
