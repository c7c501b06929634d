//! Gamepads, with their buttons named as on an Xbox pad.

#[cfg_attr(any(target_os = "macos", windows), path = "gilrs.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "linux.rs")]
mod system;

pub use system::Gamepads;

const MOST_PADS: usize = 8;
/// How far a stick must lean, of 32,767.
const LEAN: i16 = 14_000;

/// One button going down or up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PadInput {
    /// From 0, in the order plugged in.
    pub pad: u8,
    /// Such as `pad_a` or `pad_left`.
    pub button: &'static str,
    pub is_down: bool,
}

/// The buttons that are down on one pad, each with the switch or axis that holds it.
struct HeldButtons<Control>(Vec<(Control, &'static str)>);

impl<Control: PartialEq> HeldButtons<Control> {
    fn new() -> Self {
        Self(Vec::new())
    }

    /// Notes what `control` holds now, and reports any change.
    fn set(
        &mut self,
        control: Control,
        now: Option<&'static str>,
        report: &mut impl FnMut(&'static str, bool),
    ) {
        let held = self.0.iter().position(|(holder, _)| *holder == control);
        if held.map(|at| self.0[at].1) == now {
            return;
        }
        if let Some(at) = held {
            report(self.0.remove(at).1, false);
        }
        if let Some(button) = now {
            self.0.push((control, button));
            report(button, true);
        }
    }

    fn release_all(&mut self, report: &mut impl FnMut(&'static str, bool)) {
        self.0.drain(..).for_each(|(_, button)| report(button, false));
    }
}
