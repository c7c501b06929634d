//! Which key does what, for whom.

use serde::{Deserialize, Serialize};
use sim::game::OwnButton;
use sim::{Button, Game};

use super::layouts::{ALONE, Layout, PAD, SHARED, SPARE_KEYS};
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
    /// Run is there only in a game that has a use for it.
    fn all(game: &Game) -> Vec<Self> {
        let has_run = game.buttons_in_use().has(Button::Run);
        let buttons = game.all_buttons().filter(|button| *button != Button::Run || has_run);
        buttons.map(Self::Button).chain([Self::Hop, Self::Stop]).collect()
    }

    /// Whether only some games have it.
    pub(crate) fn is_extra(self) -> bool {
        matches!(self, Self::Button(button) if button >= Button::Run)
    }

    pub(crate) fn name(self, game: &Game) -> &str {
        match self {
            Self::Button(button) => game.button_name(button),
            Self::Hop => "hop",
            Self::Stop => "stop",
        }
    }

    pub(crate) fn label(self, game: &Game) -> String {
        self.own(game).map_or_else(|| capitalised(self.name(game)), |own| own.label.clone())
    }

    fn own(self, game: &Game) -> Option<&OwnButton> {
        let Self::Button(button) = self else { return None };
        game.own_button(button)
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

/// Where a key comes from. One that an earlier source has taken is not given out by a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Player,
    /// The game's `controls`.
    Controls,
    /// The `keys` of a game's own button.
    OwnButton,
    ExtraDefault,
    UsualDefault,
}

#[derive(Debug, Clone)]
struct Binding {
    player: u8,
    control: Control,
    key: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Bindings {
    /// Those that the game has.
    pub(crate) controls: Vec<Control>,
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
        let controls = Control::all(game);
        let binder = Binder { game, controls: &controls, chosen, scheme, has_modifiers };
        let bind = |seats: &[Seat]| binder.bind(seats);
        let own: Vec<_> = (0..players).map(|player| bind(&[(player, Some(&ALONE))])).collect();
        let seats: Vec<_> = (0..players).map(|at| (at, SHARED.get(usize::from(at)))).collect();
        Self { shared: if players == 1 { own[0].clone() } else { bind(&seats) }, own, controls }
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

/// A player at a device, with their default keys if there are any left.
type Seat<'a> = (u8, Option<&'a Layout>);

struct Binder<'a> {
    game: &'a Game,
    controls: &'a [Control],
    chosen: &'a [ChosenKey],
    scheme: Scheme,
    has_modifiers: bool,
}

impl Binder<'_> {
    fn bind(&self, seats: &[Seat]) -> Vec<Binding> {
        let mut offers = Vec::new();
        for (place, &(player, layout)) in seats.iter().enumerate() {
            for &control in self.controls {
                let keys = self.offers(player, layout, control, place == 0).into_iter();
                let bound = |key: &str| Binding { player, control, key: key.to_owned() };
                offers.extend(keys.map(|(source, key)| (source, bound(key))));
            }
        }
        // While Shift is down, a key with a sign on it has another name.
        let is_sign = |key: &str| key.len() == 1 && !key.contains(char::is_alphanumeric);
        if offers.iter().any(|(_, it)| it.control != Control::Stop && is_sign(&it.key)) {
            offers.retain(|(source, it)| *source != Source::ExtraDefault || it.key != "shift");
        }
        offers.sort_by_key(|(source, _)| *source);
        let is_free = |(source, new): &&(Source, Binding)| {
            offers.iter().all(|(other, old)| other >= source || old.key != new.key)
        };
        let mut bindings = offers.iter().filter(is_free).map(|(_, it)| it.clone()).collect();
        for &(player, _) in seats.iter().filter(|(_, layout)| layout.is_some()) {
            self.give_spare_keys(player, &mut bindings);
        }
        bindings
    }

    /// Where releases aren't reported, neither are these keys.
    fn is_reported(&self, key: &str) -> bool {
        self.scheme == Scheme::Held && self.has_modifiers
            || !["shift", "ctrl", "alt"].contains(&key)
    }

    fn authored(&self, player: u8, control: Control) -> Option<&Vec<String>> {
        let buttons = self.game.controls.get(usize::from(player))?;
        buttons.iter().find(|(button, _)| Control::Button(*button) == control).map(|it| &it.1)
    }

    fn replaces_usual_keys(&self, keys: &[String]) -> bool {
        keys.is_empty()
            || keys.iter().any(|key| !is_pad(key) && self.is_reported(key))
            || self.scheme == Scheme::Held && keys.iter().all(|key| is_pad(key))
    }

    /// The keys that a control would have if no other wanted them. At a shared keyboard, the `keys`
    /// of a game's own button are only the first player's.
    fn offers(
        &self,
        player: u8,
        layout: Option<&Layout>,
        control: Control,
        is_first: bool,
    ) -> Vec<(Source, &str)> {
        let is_it =
            |it: &&ChosenKey| it.player == player + 1 && it.control == control.name(self.game);
        let chosen = self.chosen.iter().filter(is_it).map(|it| it.key.as_str());
        let given = self.authored(player, control);
        let own = control.own(self.game).filter(|_| is_first).map(|own| &own.keys);
        let default = if control.is_extra() { Source::ExtraDefault } else { Source::UsualDefault };
        let mut offers = Vec::new();
        // Keys and a gamepad's buttons each come from the first source that has any.
        let mut offer = |source, keys: &mut dyn Iterator<Item = _>| {
            let has =
                |is_for_pad| offers.iter().any(|(_, key): &(_, &str)| is_pad(key) == is_for_pad);
            let is_new = |key: &&str| self.is_reported(key) && !has(is_pad(key));
            let new: Vec<_> = keys.filter(is_new).map(|key| (source, key)).collect();
            offers.extend(new);
        };
        offer(Source::Player, &mut chosen.into_iter());
        offer(Source::Controls, &mut given.into_iter().flatten().map(String::as_str));
        if given.is_some_and(Vec::is_empty) {
            return offers;
        }
        let is_replaced = match (control, self.scheme) {
            (Control::Hop, Scheme::Held) => {
                self.authored(player, Control::Button(Button::Jump)).is_some()
            }
            _ => given.is_some_and(|keys| self.replaces_usual_keys(keys)),
        };
        let own = own.into_iter().flatten().map(String::as_str);
        offer(Source::OwnButton, &mut own.filter(|key| is_pad(key) || !is_replaced));
        let typed = layout.filter(|_| !is_replaced).into_iter().flat_map(|it| it.keys(control));
        offer(default, &mut typed.chain(PAD.keys(control)).map(|key| -> &str { key }));
        offers
    }

    /// To each extra button that has lost its keys, unless the author left it without any.
    fn give_spare_keys(&self, player: u8, bindings: &mut Vec<Binding>) {
        for &control in self.controls.iter().filter(|control| control.is_extra()) {
            let is_own = |it: &Binding| (it.player, it.control) == (player, control);
            let has_key = bindings.iter().any(|it| is_own(it) && !is_pad(&it.key));
            let given = self.authored(player, control);
            let is_free = |key: &&str| bindings.iter().all(|it| it.key != *key);
            if !has_key
                && !given.is_some_and(|keys| self.replaces_usual_keys(keys))
                && let Some(key) = SPARE_KEYS.split(' ').find(is_free)
            {
                bindings.push(Binding { player, control, key: key.to_owned() });
            }
        }
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A key's name as it is printed.
pub(crate) fn key_label(key: &str) -> String {
    match key {
        "left" => "←".to_owned(),
        "right" => "→".to_owned(),
        "up" => "↑".to_owned(),
        "down" => "↓".to_owned(),
        _ if is_pad(key) => format!("Pad {}", text::printable(&key[4..].to_uppercase())),
        _ => text::printable(&capitalised(key)),
    }
}
