//! Cameras.

use sim::game::{Camera, CameraId, CameraMode, Pick};

use super::Reader;
use super::fields::{Field, Fields};
use crate::keys::game::{CAMERA, CAMERA_MODES};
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
        let mode = self.pick(Some(CameraMode::Follow), |reader| reader.camera_mode(fields));
        let [speed, x, y] = ["speed", "x", "y"].map(|name| self.amount_or_default(fields, name));
        self.game.cameras.push(Camera {
            mode: mode.unwrap_or(Pick::Fixed(CameraMode::Follow)),
            speed,
            x,
            y,
        });
        CameraId::new(self.game.cameras.len() - 1)
    }

    fn camera_mode(&mut self, camera: &Fields) -> Option<CameraMode> {
        let follows = camera.get("followPlayer").and_then(|field| self.boolean(field));
        if let Some(mode) = camera.get("mode") {
            return self.word(mode, &CAMERA_MODES).copied();
        }
        Some(match follows {
            Some(true) => CameraMode::Follow,
            _ if camera.get("speed").is_some() => CameraMode::Scroll,
            Some(false) => CameraMode::Fixed,
            None => CameraMode::Follow,
        })
    }
}
