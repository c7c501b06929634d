//! Which key does what, for whom.

use serde::{Deserialize, Serialize};
use sim::{Button, Game};

use super::{Device, Scheme};

/// What a key can be bound to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    Button(Button),
    /// With sticky keys, a low jump. Otherwise another key for jumping.
    Hop,
    /// With sticky keys, lets go of every direction.
    Stop,
}

impl Control {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Button::ALL
            .into_iter()
            .filter(|it| *it < Button::Run)
            .map(Self::Button)
            .chain([Self::Hop, Self::Stop])
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Button(button) => button.built_in_name().unwrap_or_default(),
            Self::Hop => "hop",
            Self::Stop => "stop",
        }
    }

    pub(crate) fn label(self) -> String {
        self.name()[..1].to_uppercase() + &self.name()[1..]
    }
}

/// A key that a player chose in the pause menu, in place of a control's other keys, or a gamepad's
/// button in place of its other buttons.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChosenKey {
    /// From 1.
    pub player: u8,
    /// A button's name, `hop` or `stop`.
    pub control: String,
    pub key: String,
}

/// Keys in the order of [`Control::all`].
type Layout = [&'static str; 10];

const ALONE: Layout =
    ["left a", "right d", "up w", "down s", "space", "x j", "c l", "tab e", "z k", "."];
const SHARED: [Layout; 4] = [
    ["a", "d", "w", "s", "space", "f", "e", "tab", "c", "x"],
    ["left", "right", "up", "down", "enter", ".", ",", "m", "/", "backspace"],
    ["j", "l", "i", "k", "u", "o", "h", "n", "y", "b"],
    ["4", "6", "8", "5", "0", "7", "9", "3", "1", "2"],
];
#[rustfmt::skip]
const PAD: Layout = [
    "pad_left", "pad_right", "pad_up", "pad_down", "pad_a", "pad_x", "pad_b pad_rb", "pad_y pad_lb", "", "",
];

#[derive(Debug, Clone)]
struct Binding {
    player: u8,
    control: Control,
    key: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Bindings {
    /// For one keyboard that all the players share.
    shared: Vec<Binding>,
    /// For each player, on a device of their own.
    own: Vec<Vec<Binding>>,
}

impl Bindings {
    pub(crate) fn new(
        game: &Game,
        players: u8,
        chosen: &[ChosenKey],
        scheme: Scheme,
        has_modifiers: bool,
    ) -> Self {
        let bind =
            |seats: &[(u8, Option<&Layout>)]| bind(game, seats, chosen, scheme, has_modifiers);
        let own: Vec<_> = (0..players).map(|player| bind(&[(player, Some(&ALONE))])).collect();
        let seats: Vec<_> = (0..players).map(|at| (at, SHARED.get(usize::from(at)))).collect();
        Self { shared: if players == 1 { own[0].clone() } else { bind(&seats) }, own }
    }

    fn on(&self, device: Device) -> &[Binding] {
        match device {
            Device::Keyboard => &self.shared,
            Device::Of(player) => self.own.get(usize::from(player)).map_or(&[], Vec::as_slice),
        }
    }

    /// Each player, from 0, whom the key does something for.
    pub(crate) fn meanings(&self, device: Device, key: &str) -> Vec<(u8, Control)> {
        let is_it = |binding: &&Binding| {
            binding.key == key
                && (device != Device::Keyboard || binding.player == 0 || !is_pad(key))
        };
        self.on(device).iter().filter(is_it).map(|it| (it.player, it.control)).collect()
    }

    pub(crate) fn any_key(&self, device: Device, control: Control) -> Option<&str> {
        self.on(device).iter().find(|it| it.control == control).map(|it| it.key.as_str())
    }

    pub(crate) fn keys(
        &self,
        device: Device,
        player: u8,
        control: Control,
    ) -> impl Iterator<Item = &str> {
        let is_it = move |it: &&Binding| (it.player, it.control) == (player, control);
        self.on(device).iter().filter(is_it).map(|it| it.key.as_str())
    }

    /// Every key of a keyboard that does something.
    pub(crate) fn all_keys(&self, device: Device) -> impl Iterator<Item = &str> {
        self.on(device).iter().map(|it| it.key.as_str()).filter(|key| !is_pad(key))
    }
}

pub(crate) fn is_pad(key: &str) -> bool {
    key.starts_with("pad_")
}

/// A player's choice comes before the author's, and that before a default; and a key that one of
/// these has taken is not given out again by a later one.
fn bind(
    game: &Game,
    seats: &[(u8, Option<&Layout>)],
    chosen: &[ChosenKey],
    scheme: Scheme,
    has_modifiers: bool,
) -> Vec<Binding> {
    // Where releases aren't reported, neither are these keys.
    let is_reported = |key: &String| {
        scheme == Scheme::Held && has_modifiers || !["shift", "ctrl", "alt"].contains(&key.as_str())
    };
    let replaces_usual_keys = |keys: &Vec<String>| {
        keys.is_empty()
            || keys.iter().any(|key| !is_pad(key) && is_reported(key))
            || scheme == Scheme::Held && keys.iter().all(|key| is_pad(key))
    };
    let mut ranks: [Vec<Binding>; 3] = Default::default();
    for &(player, layout) in seats {
        let authored = |control| {
            let buttons = game.controls.get(usize::from(player))?;
            buttons.iter().find(|(button, _)| Control::Button(*button) == control).map(|it| &it.1)
        };
        for (place, control) in Control::all().enumerate() {
            let mut add = |rank: usize, key: &str| {
                ranks[rank].push(Binding { player, control, key: key.to_owned() });
            };
            let choices = || {
                chosen.iter().filter(|it| {
                    it.player == player + 1 && it.control == control.name() && is_reported(&it.key)
                })
            };
            let has_chosen = |is_for_pad| choices().any(|it| is_pad(&it.key) == is_for_pad);
            choices().for_each(|choice| add(0, &choice.key));
            let given = authored(control);
            let kept = given.into_iter().flatten().filter(|key| !has_chosen(is_pad(key)));
            kept.filter(|key| is_reported(key)).for_each(|key| add(1, key));
            let is_replaced = match (control, scheme) {
                (Control::Hop, Scheme::Held) => authored(Control::Button(Button::Jump)).is_some(),
                _ => given.is_some_and(replaces_usual_keys),
            };
            if let Some(layout) = layout.filter(|_| !is_replaced && !has_chosen(false)) {
                layout[place].split_whitespace().for_each(|key| add(2, key));
            }
            if !has_chosen(true)
                && !given.is_some_and(|keys| keys.is_empty() || keys.iter().any(|key| is_pad(key)))
            {
                PAD[place].split_whitespace().for_each(|key| add(2, key));
            }
        }
    }
    let mut bindings: Vec<Binding> = Vec::new();
    for mut rank in ranks {
        rank.retain(|new| bindings.iter().all(|old| old.key != new.key));
        bindings.append(&mut rank);
    }
    bindings
}

/// A key's name as it is printed.
pub(crate) fn key_label(key: &str) -> String {
    let mut letters = key.chars();
    match (key, letters.next()) {
        ("left", _) => "←".to_owned(),
        ("right", _) => "→".to_owned(),
        ("up", _) => "↑".to_owned(),
        ("down", _) => "↓".to_owned(),
        _ if is_pad(key) => format!("Pad {}", text::printable(&key[4..].to_uppercase())),
        (_, first) => {
            let capital = first.into_iter().flat_map(char::to_uppercase);
            text::printable(&capital.chain(letters).collect::<String>())
        }
    }
}
