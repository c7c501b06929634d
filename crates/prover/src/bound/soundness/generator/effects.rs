//! The actions that should make no difference to play.

use serde_json::{Value, json};

use super::Generator;

impl Generator {
    /// `None` if the action is not an effect.
    pub(super) fn effect_payload(&mut self, action: &str) -> Option<Value> {
        Some(match action {
            "animate" => "idle".into(),
            "shake" => json!({"seconds": 0.5, "strength": "self.vy / 50"}),
            "flash" => json!({"color": "red", "seconds": 0.1}),
            "fade" => {
                json!({"seconds": 2, "color": "navy", "way": self.one_of(&["out", "in", "both"])})
            }
            "hit_stop" => self.one_of(&[0.1, 2.0]),
            "particles" => json!({"color": ["red", "blue"], "image": "green", "count": "coins",
                "size": 3, "speed": 50, "seconds": 1, "gravity": 200, "angle": 0, "spread": 90,
                "x": 4, "y": -4}),
            "say" => json!({"text": "{coins} and {other.x}", "color": "gold", "seconds": 1}),
            "music" => false.into(),
            "show_map" | "save" => Value::Null,
            _ => return None,
        })
    }
}
