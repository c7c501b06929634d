//! The map and the credits, which lie over whatever is on show and hold it still.

use std::sync::Arc;

use sim::game::Effect;
use sim::{Button, Event, Happening};

use super::{READING_TICKS, Stage};
use crate::input::{Control, Device, Stroke};
use crate::map::{MapSign, WorldMap};
use crate::ui::{Line, MenuItem, Panel, PanelKind, Span, plain};
use crate::words;

/// The game's own keys don't close it for this long, since they were likely pressed for play.
const SURPRISE_TICKS: u32 = 15;

pub(super) struct Overlay {
    /// `None` for the credits.
    pub(super) map: Option<Arc<WorldMap>>,
    age: u32,
}

impl Stage {
    pub(super) fn asks_for_map(&self, events: &[Event]) -> bool {
        let is_map = |id| matches!(self.game[id], Effect::ShowMap);
        events.iter().any(|event| matches!(event.what, Happening::Effect(id) if is_map(id)))
    }

    pub(super) fn show_map(&mut self) {
        self.overlay = Some(Overlay { map: Some(WorldMap::of(self.world(), None).into()), age: 0 });
        self.controllers.unstick(None);
    }

    pub(super) fn show_credits(&mut self) {
        self.overlay = Some(Overlay { map: None, age: 0 });
    }

    /// Whether there was one.
    pub(super) fn close_overlay(&mut self) -> bool {
        let was_open = self.overlay.take().is_some();
        if was_open {
            self.sound("select");
        }
        was_open
    }

    /// Lets a tick pass. True if nothing else should happen in it.
    pub(super) fn tick_overlay(&mut self) -> bool {
        let Some(overlay) = &mut self.overlay else { return false };
        overlay.age = overlay.age.saturating_add(1);
        if overlay.map.is_some() && self.playback.is_some() && overlay.age >= READING_TICKS {
            self.overlay = None;
        }
        true
    }

    /// True if the key should do nothing else.
    pub(super) fn steer_overlay(&mut self, device: Device, key: &str, stroke: Stroke) -> bool {
        let Some(Overlay { map, age }) = &self.overlay else { return false };
        let control = self.bindings.meanings(device, key).first().map(|(_, control)| *control);
        let way = match (key.trim_start_matches("pad_"), control) {
            ("left", _) | (_, Some(Control::Button(Button::Left))) => Some([-1, 0]),
            ("right", _) | (_, Some(Control::Button(Button::Right))) => Some([1, 0]),
            ("up", _) | (_, Some(Control::Button(Button::Up))) => Some([0, -1]),
            ("down", _) | (_, Some(Control::Button(Button::Down))) => Some([0, 1]),
            _ => None,
        };
        let is_ready = *age >= SURPRISE_TICKS || map.is_none() || control.is_none();
        let closes = control.is_some()
            || matches!(key, "escape" | "enter" | "space" | "pad_a" | "pad_b" | "pad_start");
        match (way, map) {
            _ if !is_ready => {}
            (Some(way), Some(map)) => {
                let centre = [0, 1].map(|at| map.centre[at] + way[at] * map.view[at]);
                let map = Some(WorldMap::of(self.world(), Some(centre)).into());
                self.overlay = Some(Overlay { map, age: *age });
            }
            (None, _) if closes && stroke == Stroke::Press => _ = self.close_overlay(),
            // The keys that pause and quit still do.
            (None, _) if !closes && matches!(key, "p" | "q") => return false,
            _ => {}
        }
        true
    }

    pub(super) fn overlay_panel(&self) -> Option<Panel> {
        let world = self.world();
        let (kind, heading, body, way_out) = if let Some(map) = &self.overlay.as_ref()?.map {
            let name = self.game[world.level()].name.as_deref().map(plain);
            (PanelKind::Map, "Map", name.into_iter().chain([legend(map)]).collect(), "Close")
        } else {
            let lines = words::lines(self.game.interface.credits.as_ref()?, world);
            (PanelKind::Credits, "Credits", lines, "Back")
        };
        let items = vec![MenuItem::new(way_out)];
        Some(Panel { kind, heading: heading.to_owned(), body, items, selected: 0 })
    }
}

fn legend(map: &WorldMap) -> Line {
    let mut line = vec![Span::Sign(MapSign::Player(0)), Span::Text(" You are here".to_owned())];
    let mut signs = map.marks.iter().rev().map(|mark| mark.sign);
    if let Some(sign) = signs.find(|it| matches!(it, MapSign::Checkpoint | MapSign::LastCheckpoint))
    {
        line.extend([Span::Text("   ".into()), Span::Sign(sign), Span::Text(" Checkpoint".into())]);
    }
    line
}
