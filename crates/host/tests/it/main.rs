//! The host, against storage in memory.

mod continuing;
mod creatures;
mod formats;
mod memory;
mod progress;
mod recording;
mod reloading;
mod save;
mod two_tabs;

use std::sync::Arc;

use broodling_host::Host;
use stage::{Device, Options, Span, Stroke};

use self::memory::Memory;

/// Running right reaches the cave, and running left then wins.
const WALK: &str = "{ runtimeConfiguration: { pace: { type: 'number', default: 120 } }, levels: [
    { id: 'field', rows: ['@ F', '###'] }, { id: 'cave', rows: ['F @#', '####'] }] }";

/// Running right earns two coins and a dash, and reaches the cave. Running left there earns a coin
/// and reaches a bench that saves. Down is a death, and up wins with the coins as a record.
const KEEPSAKE: &str = include_str!("../fixtures/keepsake.json");
const TO_THE_CAVE: &str = "+right 90 -right";
const TO_THE_BENCH: &str = "+left 90 -left";
const DEATH: &str = "down 60";

fn game(json: &str) -> Arc<sim::Game> {
    Arc::new(content::from_json(json).unwrap())
}

/// A host that is past its title, and has loaded its progress.
fn playing(json: &str, storage: &mut Memory) -> Host {
    let mut host = Host::new(game(json), Options { skips_title: true, ..Options::default() });
    host.load_progress(storage).unwrap();
    host
}

/// A host on its title, which has loaded its progress.
fn opened(json: &str, storage: &mut Memory) -> Host {
    let mut host = Host::new(game(json), Options::default());
    host.load_progress(storage).unwrap();
    host
}

fn continued(json: &str, storage: &mut Memory) -> Host {
    let mut host = opened(json, storage);
    choose(&mut host, "Continue");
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

/// The level, the display and the dash of a play of [`KEEPSAKE`].
fn standing(host: &Host) -> String {
    let world = host.stage().world();
    let value = |name| {
        let id = world.game().variable_by_full_name(name).unwrap();
        format!("{name} {}", world.variables()[id.index()])
    };
    let can_dash = world.party(0).next().is_some_and(|hero| hero.can(sim::game::Ability::Dash));
    let values = ["coins", "deaths", "best"].map(value).join(", ");
    let dash = if can_dash { ", dash" } else { "" };
    format!("{}: {values}, lives {}{dash}", level(host), world.party(0).count())
}

/// The open menu on one line, with `>` before the chosen item.
fn menu(host: &Host) -> String {
    let written = |line: &[Span]| -> String {
        line.iter().map(|span| if let Span::Text(text) = span { text } else { "" }).collect()
    };
    let Some(panel) = host.stage().ui().panel else { return String::new() };
    let items = panel.items.iter().enumerate().map(|(place, item)| {
        let mark = if place == panel.selected { ">" } else { "" };
        let value = item.value.as_ref().map(|value| format!("={value}")).unwrap_or_default();
        format!("{mark}{}{value}", written(&item.label))
    });
    let body = panel.body.iter().map(|line| written(line));
    [panel.heading.clone()].into_iter().chain(body).chain(items).collect::<Vec<_>>().join("|")
}

/// What `run` makes of a recording.
fn replayed(host: &Host, recording: &str) -> sim::World {
    let (game, inputs) = (host.stage().game(), sim::Inputs::parse(recording).unwrap());
    let mut world = sim::World::new(game.clone(), &inputs.start(game).unwrap());
    sim::Playback::new(inputs).run(&mut world, None, |_| {}).unwrap();
    world
}

fn assert_replays(host: &Host) {
    let recording = host.stage().recording();
    assert_eq!(replayed(host, &recording).hash(), host.stage().world().hash(), "{recording}");
}
