//! Drives a host from the keyboard and the clock, and shows it.

use std::io;
use std::time::{Duration, Instant};

use host::{Host, Reload, Storage};
use sim::Outcome;
use sim::physics::TICK;
use stage::{Cue, Device, Scheme, Stage, Stroke};
use terminal::{Gamepads, Input, Key, KeyAction, KeyCode, Screen};

use crate::sounds::Sounds;
use crate::view::View;

/// After a longer stall the game slows down, rather than run on unseen.
const MOST_CATCHING_UP: Duration = Duration::from_millis(200);

/// How long [`play`] goes on. The player can always quit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Until {
    Quit,
    NextLevel,
}

/// Returns with the terminal as it was. Close the host afterwards, even after an error.
///
/// `reloads` gives the game if it has changed since the last call.
pub fn play(
    host: &mut Host,
    storage: &mut dyn Storage,
    reloads: &mut dyn FnMut() -> Option<Reload>,
    until: Until,
) -> io::Result<()> {
    let mut screen = Screen::open()?;
    screen.probe()?;
    let mut view = View::new(&screen);
    let (mut sounds, mut gamepads) = (Sounds::default(), Gamepads::default());
    let (mut next_tick, mut next_frame) = (Instant::now() + TICK, Instant::now());
    loop {
        let stage = host.stage_mut();
        stage.set_scheme(if screen.reports_releases() { Scheme::Held } else { Scheme::Sticky });
        stage.set_has_modifiers(screen.reports_modifiers());
        screen
            .set_game_keys(stage.bound_keys(Device::Keyboard), stage.keeps_ctrl(Device::Keyboard));
        if view.wants_less_motion {
            stage.finish_typing();
        }
        let start = Instant::now();
        if start >= next_frame {
            view.draw(stage.game(), stage.draw_list(), stage.ui(), &mut screen)?;
            // A slow terminal gets fewer frames, and the game keeps its speed.
            next_frame = start + start.elapsed() * 3 / 2;
        }
        while let Some(input) = screen.next(next_tick.saturating_duration_since(Instant::now()))? {
            match input {
                Input::Quit => return Ok(()),
                Input::Key(key) => take_key(key, stage, &mut view),
                Input::FocusLost => stage.release_all(Device::Keyboard),
                Input::Redraw => break,
            }
        }
        read_gamepads(&mut gamepads, stage);
        next_tick = catch_up(stage, next_tick);
        // A failure shows on the stage. Printing it as well would spoil the screen.
        host.store(storage);
        if until == Until::NextLevel && has_reached_next_level(host.stage()) {
            return Ok(());
        }
        if let Some(reload) = reloads() {
            host.reload(&reload);
            if reload.is_ok() {
                view = View::new(&screen);
                sounds.forget();
            }
        }
        let stage = host.stage_mut();
        sounds.set_volumes(stage.volumes_for(0));
        for cue in stage.take_cues() {
            match cue {
                Cue::Effect(sound) => sounds.effect(sound, stage.game()),
                Cue::Music(sound) => sounds.music(sound, stage.game()),
                Cue::Quit => return Ok(()),
            }
        }
    }
}

fn has_reached_next_level(stage: &Stage) -> bool {
    stage.world().outcome() == Outcome::Playing && stage.world().completed().next().is_some()
}

fn take_key(key: Key, stage: &mut Stage, view: &mut View) {
    let stroke = match key.action {
        KeyAction::Press => Stroke::Press,
        KeyAction::Repeat => Stroke::Repeat,
        KeyAction::Release => Stroke::Release,
    };
    match (key.code, stroke) {
        (_, Stroke::Release) => {}
        (KeyCode::PageDown, _) => view.page += 1,
        (KeyCode::PageUp, _) => view.page = view.page.saturating_sub(1),
        _ => {}
    }
    if let Some(name) = key.name() {
        stage.key(Device::Keyboard, &name, stroke);
    }
}

fn read_gamepads(gamepads: &mut Gamepads, stage: &mut Stage) {
    for input in gamepads.poll() {
        let player = input.pad % stage.world().player_count() as u8;
        let stroke = if input.is_down { Stroke::Press } else { Stroke::Release };
        stage.key(Device::Of(player), input.button, stroke);
    }
}

/// Runs the ticks that are due, and returns when the next one is.
fn catch_up(stage: &mut Stage, mut due: Instant) -> Instant {
    let now = Instant::now();
    due = due.max(now.checked_sub(MOST_CATCHING_UP).unwrap_or(due));
    // A game too heavy for this machine must still be drawn, and still quit.
    while due <= now && now.elapsed() < 3 * TICK {
        stage.tick();
        due += TICK;
    }
    due
}
