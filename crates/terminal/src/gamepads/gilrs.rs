//! Gamepads on macOS and Windows.

use gilrs::ev::Code;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

use super::{HeldButtons, LEAN, MOST_PADS, PadInput};

pub struct Gamepads {
    /// `None` where the system refuses, and then the keyboard still works.
    gilrs: Option<Gilrs>,
    /// A pad keeps its place while another is unplugged.
    pads: [Option<(GamepadId, HeldButtons<Code>)>; MOST_PADS],
}

impl Default for Gamepads {
    fn default() -> Self {
        let gilrs = Gilrs::new().ok();
        let mut plugged_in = gilrs.iter().flat_map(Gilrs::gamepads);
        let pads = std::array::from_fn(|_| Some((plugged_in.next()?.0, HeldButtons::new())));
        Self { gilrs, pads }
    }
}

impl Gamepads {
    /// What has happened since the last call. It never waits.
    pub fn poll(&mut self) -> Vec<PadInput> {
        let mut inputs = Vec::new();
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let Some(place) = self.place_of(event.id) else { continue };
            let slot = &mut self.pads[place];
            let (_, held) = slot.get_or_insert_with(|| (event.id, HeldButtons::new()));
            let mut report =
                |button, is_down| inputs.push(PadInput { pad: place as u8, button, is_down });
            match event.event {
                EventType::ButtonPressed(button, code) => {
                    held.set(code, button_name(button), &mut report);
                }
                EventType::ButtonReleased(_, code) => held.set(code, None, &mut report),
                EventType::AxisChanged(axis, value, code) => {
                    held.set(code, axis_name(axis, value), &mut report);
                }
                EventType::Disconnected => {
                    held.release_all(&mut report);
                    *slot = None;
                }
                _ => {}
            }
        }
        inputs
    }

    /// The pad's own place, or else the first free one.
    fn place_of(&self, id: GamepadId) -> Option<usize> {
        let own = self.pads.iter().position(|slot| slot.as_ref().is_some_and(|pad| pad.0 == id));
        own.or_else(|| self.pads.iter().position(Option::is_none))
    }
}

fn button_name(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::South => "pad_a",
        Button::East => "pad_b",
        Button::West => "pad_x",
        Button::North => "pad_y",
        Button::LeftTrigger => "pad_lb",
        Button::RightTrigger => "pad_rb",
        Button::LeftTrigger2 => "pad_lt",
        Button::RightTrigger2 => "pad_rt",
        Button::Select => "pad_select",
        Button::Start => "pad_start",
        Button::DPadUp => "pad_up",
        Button::DPadDown => "pad_down",
        Button::DPadLeft => "pad_left",
        Button::DPadRight => "pad_right",
        _ => return None,
    })
}

/// `value` is from -1 to 1, and up is positive.
fn axis_name(axis: Axis, value: f32) -> Option<&'static str> {
    let lean = f32::from(LEAN) / f32::from(i16::MAX);
    Some(match axis {
        Axis::LeftStickX if value < -lean => "pad_left",
        Axis::LeftStickX if value > lean => "pad_right",
        Axis::LeftStickY if value > lean => "pad_up",
        Axis::LeftStickY if value < -lean => "pad_down",
        _ => return None,
    })
}
