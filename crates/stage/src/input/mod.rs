//! From the names of keys to each player's buttons.

mod bindings;
mod layouts;
mod sticky;
mod toggle;

use serde::{Deserialize, Serialize};
use sim::game::MAX_PLAYERS;
use sim::{Button, Buttons};

pub use self::bindings::ChosenKey;
pub(crate) use self::bindings::{Bindings, Control, is_pad, key_label};
pub(crate) use self::sticky::Footing;
use self::sticky::Sticky;
use self::toggle::Toggle;

/// Where a key was pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// The one keyboard that all the players share, each with their own keys.
    Keyboard,
    /// A gamepad, touch screen or far-off keyboard that belongs to one player, counted from 0.
    /// It has the keys of a player who plays alone.
    Of(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Stroke {
    Press,
    Repeat,
    Release,
}

/// How a keyboard's keys become buttons. Gamepads are always `Held`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// A button is on while its key is down.
    #[default]
    Held,
    /// For keyboards that report no releases: a direction stays on until another key ends it.
    Sticky,
}

#[derive(Debug, Clone)]
struct HeldKey {
    device: Device,
    key: String,
    button: Button,
}

/// What one player is pressing.
#[derive(Debug, Clone, Default)]
struct Controller {
    /// In the order pressed.
    held: Vec<HeldKey>,
    /// Pressed since the last tick, so that the quickest tap still counts.
    tapped: Buttons,
    sticky: Sticky,
    /// With sticky keys. It moves nobody by itself, so it outlasts a menu and a death.
    run: Toggle,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Controllers([Controller; MAX_PLAYERS]);

impl Controllers {
    pub(crate) fn press(&mut self, player: u8, control: Control, device: Device, key: &str) {
        let button = match control {
            Control::Button(button) => button,
            Control::Hop => Button::Jump,
            Control::Stop => return,
        };
        let controller = &mut self.0[usize::from(player)];
        if !controller
            .held
            .iter()
            .any(|it| it.device == device && it.key == key && it.button == button)
        {
            controller.held.push(HeldKey { device, key: key.to_owned(), button });
            controller.tapped = controller.tapped.with(button);
        }
    }

    pub(crate) fn stick(&mut self, player: u8, control: Control) {
        let controller = &mut self.0[usize::from(player)];
        match control {
            Control::Button(Button::Run) => controller.run.press(),
            _ => controller.sticky.press(control),
        }
    }

    pub(crate) fn is_run_on(&self, player: u8) -> bool {
        self.0[usize::from(player)].run.is_on
    }

    pub(crate) fn turn_run_off(&mut self) {
        self.0.iter_mut().for_each(|controller| controller.run = Toggle::default());
    }

    /// Lets go of one of a device's keys, or of them all.
    pub(crate) fn release(&mut self, device: Device, key: Option<&str>) {
        for controller in &mut self.0 {
            controller
                .held
                .retain(|it| it.device != device || key.is_some_and(|key| it.key != key));
        }
    }

    /// Forgets what stays on by itself, so that nobody runs off when play goes on.
    pub(crate) fn unstick(&mut self, player: Option<u8>) {
        for (controller, _) in
            self.0.iter_mut().zip(0..).filter(|(_, at)| player.is_none_or(|it| it == *at))
        {
            (controller.sticky, controller.tapped) = Default::default();
        }
    }

    /// A player's buttons for the next tick.
    pub(crate) fn tick(&mut self, player: usize, footing: Footing, can_aim_down: bool) -> Buttons {
        let controller = &mut self.0[player];
        let is_across = |button: &Button| matches!(button, Button::Left | Button::Right);
        let held = || controller.held.iter().map(|it| it.button);
        // Of left and right together, the later wins: fingers overlap as they roll.
        let across = held().rfind(is_across);
        let held: Buttons = held().filter(|button| !is_across(button)).chain(across).collect();
        controller.run.tick();
        let held = if controller.run.is_on { held.with(Button::Run) } else { held };
        let sticky = controller.sticky.tick(footing, can_aim_down);
        held | std::mem::take(&mut controller.tapped) | sticky
    }
}
