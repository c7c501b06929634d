mod animations;
mod buttons;
mod creatures;
mod devices;
mod effects;
mod entering;
mod flow;
mod interface;
mod keys;
mod map;
mod pictures;
mod sounds;
mod tiles;
mod words;

use std::sync::Arc;

use broodling_stage::{Device, Line, Options, Scheme, Span, Stage, Stroke};

fn game(json: &str) -> Arc<sim::Game> {
    Arc::new(content::from_json(json).unwrap())
}

/// A stage that is already playing, with everything at rest.
fn playing(json: &str, scheme: Scheme) -> Stage {
    let options = Options { skips_title: true, scheme, can_quit: true, ..Options::default() };
    let mut stage = Stage::new(game(json), options);
    act(&mut stage, "2");
    stage
}

/// A number waits that many ticks, `+key` presses, `-key` releases, and a bare key does both.
fn act(stage: &mut Stage, script: &str) {
    for word in script.split_whitespace() {
        let strokes: &[Stroke] = match (word.parse::<u32>(), &word[..1]) {
            (Ok(ticks), "0" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9") => {
                (0..ticks).for_each(|_| stage.tick());
                &[]
            }
            (_, "+") => &[Stroke::Press],
            (_, "-") => &[Stroke::Release],
            _ => &[Stroke::Press, Stroke::Release],
        };
        for stroke in strokes {
            stage.key(Device::Keyboard, word.trim_start_matches(['+', '-']), *stroke);
        }
    }
}

fn position(stage: &Stage, player: usize) -> (i64, i64) {
    let rect = stage.world().party(player).next().unwrap().rect();
    (rect.x.round(), rect.y.round())
}

fn written(line: &Line) -> String {
    let word = |span: &Span| match span {
        Span::Text(text) => text.clone(),
        other => format!("{other:?}"),
    };
    line.iter().map(word).collect()
}

/// The panel on one line, with what can't be chosen in brackets.
fn panel(stage: &Stage) -> String {
    let Some(panel) = stage.ui().panel else { return String::new() };
    let items = panel.items.iter().map(|item| {
        let value = item.value.as_ref().map(|value| format!("={value}"));
        let text = written(&item.label) + &value.unwrap_or_default();
        if item.is_enabled { text } else { format!("({text})") }
    });
    let parts = [panel.heading.clone()].into_iter().chain(panel.body.iter().map(written));
    parts.chain(items).collect::<Vec<_>>().join("|")
}

/// The recording without its heading.
fn moves(stage: &Stage) -> String {
    let recording = stage.recording();
    let is_move = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    recording.lines().filter(is_move).collect::<Vec<_>>().join(", ")
}
