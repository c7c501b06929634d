//! Buttons from a keyboard that reports presses but no releases.
//!
//! There only the last key held repeats, so a direction stays on by itself and leaves the hand
//! free to jump.

use sim::{Button, Buttons};

use super::bindings::Control;

/// A full jump is held at least this long, so that one pressed just before landing is full too.
const JUMP_TICKS: u8 = 8;
const HOP_TICKS: u8 = 7;
/// How long up and down stay on without a ladder: time to reach one, or to add jump and drop.
const REACH_TICKS: u8 = 30;
const TAP_TICKS: u8 = 3;

/// What a player's character is doing, which decides when a key lets go.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Footing {
    #[default]
    Other,
    Rising,
    /// It is falling, and can glide.
    Gliding,
    Climbing,
    /// It has no gravity.
    Flying,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Sticky {
    across: Option<Button>,
    vertical: Option<Button>,
    reach: u8,
    /// The jump that is held, and the ticks left of its least length.
    jump: Option<(Control, u8)>,
    next_jump: Option<Control>,
    /// The jump that is held began in a fall, so it stays on as a glide.
    is_gliding: bool,
    /// For each button, the ticks left of a tap.
    taps: [u8; Button::ALL.len()],
    footing: Footing,
    /// The character is in the air with a weapon that it can aim.
    can_aim_down: bool,
    /// Down was pressed as an aim, so it stays on until the character lands.
    is_aiming_down: bool,
}

impl Sticky {
    pub(super) fn press(&mut self, control: Control) {
        let is_flying = self.footing == Footing::Flying;
        if matches!(control, Control::Stop | Control::Button(Button::Up)) {
            self.is_aiming_down = false;
        }
        match control {
            Control::Stop => (self.across, self.vertical) = (None, None),
            Control::Hop | Control::Button(Button::Jump) => self.next_jump = Some(control),
            Control::Button(way @ (Button::Left | Button::Right)) if is_flying => {
                self.across = steered(self.across, way);
            }
            Control::Button(way @ (Button::Left | Button::Right)) => {
                (self.across, self.vertical) = (Some(way), None);
            }
            Control::Button(Button::Down) if self.can_aim_down => {
                (self.is_aiming_down, self.vertical) = (true, None);
            }
            // Down is the nearest stop key. It must not also be held, or stopping and then
            // jumping would drop through a platform.
            Control::Button(Button::Down) if self.across.is_some() && !is_flying => {
                (self.across, self.vertical) = (None, None);
            }
            Control::Button(way @ (Button::Up | Button::Down)) => {
                let is_free = is_flying || self.footing == Footing::Climbing;
                self.vertical = if is_free { steered(self.vertical, way) } else { Some(way) };
                self.reach = REACH_TICKS;
            }
            Control::Button(button) => self.taps[button as usize] = TAP_TICKS,
        }
    }

    /// The buttons for the next tick.
    pub(super) fn tick(&mut self, footing: Footing, can_aim_down: bool) -> Buttons {
        let has_left_ladder = self.footing == Footing::Climbing && footing != Footing::Climbing;
        (self.footing, self.can_aim_down) = (footing, can_aim_down);
        self.is_aiming_down &= can_aim_down;
        match footing {
            Footing::Climbing if self.vertical.is_some() => self.across = None,
            Footing::Climbing | Footing::Flying => {}
            _ if self.reach == 0 || has_left_ladder => self.vertical = None,
            _ => {}
        }
        self.reach = self.reach.saturating_sub(1);
        let glides_on = self.is_gliding && footing == Footing::Gliding && self.next_jump.is_none();
        // A second press waits for the top of the jump: letting go sooner would cut it short.
        self.jump = match self.jump {
            Some((control, left @ 1..)) => Some((control, left - 1)),
            Some((Control::Button(_), 0)) if footing == Footing::Rising => self.jump,
            Some((Control::Button(_), 0)) if glides_on => self.jump,
            Some(_) => None,
            None => self.next_jump.take().map(|control| {
                self.is_gliding = footing == Footing::Gliding;
                (control, if control == Control::Hop { HOP_TICKS } else { JUMP_TICKS } - 1)
            }),
        };
        let tapped = Button::ALL.into_iter().filter(|button| self.taps[*button as usize] > 0);
        let vertical = if self.is_aiming_down { Some(Button::Down) } else { self.vertical };
        let held = [self.across, vertical, self.jump.map(|_| Button::Jump)];
        let buttons = held.into_iter().flatten().chain(tapped).collect();
        self.taps = self.taps.map(|left| left.saturating_sub(1));
        buttons
    }
}

/// The opposite key stops, and another press then goes that way.
fn steered(present: Option<Button>, pressed: Button) -> Option<Button> {
    present.is_none_or(|way| way == pressed).then_some(pressed)
}
