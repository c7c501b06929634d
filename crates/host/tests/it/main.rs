//! The host, against storage in memory.

mod memory;
mod progress;
mod recording;
mod reloading;
mod save;

use std::sync::Arc;

use broodling_host::Host;
use stage::{Device, Options, Span, Stroke};

use self::memory::Memory;

/// Running right reaches the cave, and running left then wins.
const WALK: &str = "{ runtimeConfiguration: { pace: { type: 'number', default: 120 } }, levels: [
    { id: 'field', rows: ['@ F', '###'] }, { id: 'cave', rows: ['F @#', '####'] }] }";

fn game(json: &str) -> Arc<sim::Game> {
    Arc::new(content::from_json(json).unwrap())
}

/// A host that is past its title, and has loaded its progress.
fn playing(json: &str, storage: &mut Memory) -> Host {
    let mut host = Host::new(game(json), Options { skips_title: true, ..Options::default() });
    host.load_progress(storage).unwrap();
    host
}

/// A number waits that many ticks, `+key` presses, `-key` releases, and a bare key does both.
/// As a screen does, it stores after each step. It gives the failures.
fn act(host: &mut Host, storage: &mut Memory, script: &str) -> Vec<String> {
    let mut failures = Vec::new();
    for word in script.split_whitespace() {
        let strokes: &[Stroke] = match &word[..1] {
            "+" => &[Stroke::Press],
            "-" => &[Stroke::Release],
            _ => &[Stroke::Press, Stroke::Release],
        };
        let ticks = word.parse::<u32>();
        for stroke in strokes.iter().filter(|_| ticks.is_err()) {
            host.stage_mut().key(Device::Keyboard, word.trim_start_matches(['+', '-']), *stroke);
        }
        failures.extend(host.store(storage));
        for _ in 0..ticks.unwrap_or(0) {
            host.stage_mut().tick();
            failures.extend(host.store(storage));
        }
    }
    failures.iter().map(ToString::to_string).collect()
}

/// Chooses the item of the open menu that has this label.
fn choose(host: &mut Host, label: &str) {
    let items = host.stage().ui().panel.unwrap().items;
    let place = items.iter().position(|item| item.label == [Span::Text(label.to_owned())]);
    host.stage_mut().choose(place.unwrap_or_else(|| panic!("no {label} in {items:?}")));
}

fn level(host: &Host) -> &str {
    &host.stage().game()[host.stage().world().level()].id
}
