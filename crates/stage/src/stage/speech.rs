//! A dialog's speaker, and its text as that types itself out.

use sim::World;
use sim::game::{Dialog, PromptId};

use super::{Mode, Stage};
use crate::ui::{Line, MenuItem, Panel, PanelKind, Span};
use crate::words;

impl Stage {
    /// Shows the rest of a dialog's text at once. False if it was whole already.
    pub fn finish_typing(&mut self) -> bool {
        let was_typing = self.typing().is_some();
        if was_typing {
            self.typing_age = u32::MAX;
        }
        was_typing
    }

    pub(super) fn dialog_on_show(&self) -> Option<&Dialog> {
        let is_in_view =
            self.mode == Mode::Playing && self.overlay.is_none() && self.run.encounter.is_none();
        open_dialog(self.world()).filter(|_| is_in_view)
    }

    /// A replay shows a dialog only for a moment, and so shows it whole.
    pub(super) fn typing(&self) -> Option<Vec<[Line; 2]>> {
        let speed = u64::from(self.game.interface.typing_speed);
        let dialog = self.dialog_on_show().filter(|_| speed > 0 && self.playback.is_none())?;
        let letters = (u64::from(self.typing_age) * speed / 60 + 1).min(u32::MAX.into());
        words::typed(&words::lines(&dialog.text, self.world()), letters as usize)
    }
}

pub(super) fn open_dialog(world: &World) -> Option<&Dialog> {
    let PromptId::Dialog(dialog) = world.prompt()?.id else { return None };
    Some(&world.game()[dialog])
}

/// Puts the speaker's name in a dialog's heading, after that of whoever must answer.
pub(super) fn name_speaker(panel: &mut Panel, dialog: &Dialog, world: &World) {
    let spans = dialog.speaker.iter().flat_map(|name| words::one_line(name, world));
    let name: String = spans
        .filter_map(|span| if let Span::Text(text) = span { Some(text) } else { None })
        .collect();
    let gap = if name.is_empty() || panel.heading.is_empty() { "" } else { " · " };
    panel.heading = format!("{name}{gap}{}", panel.heading);
}

/// The open dialog, with each of its responses in order, and then Close if none can be chosen.
pub(super) fn dialog_panel(world: &World) -> Option<Panel> {
    let (dialog, prompt) = (open_dialog(world)?, world.prompt()?);
    let mut items: Vec<MenuItem> = (dialog.responses.iter().zip(&prompt.choosable))
        .map(|(response, &is_enabled)| {
            let label = words::one_line(&response.text, world);
            MenuItem { label, is_enabled, ..MenuItem::new("") }
        })
        .collect();
    items.extend((!prompt.choosable.contains(&true)).then(|| MenuItem::new("Close")));
    let is_shared = world.player_count() > 1;
    Some(Panel {
        kind: PanelKind::Dialog,
        heading: if is_shared { format!("Player {}", prompt.player + 1) } else { String::new() },
        body: words::lines(&dialog.text, world),
        selected: items.iter().position(|item| item.is_enabled).unwrap_or(0),
        items,
    })
}
