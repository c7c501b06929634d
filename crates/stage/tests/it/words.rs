//! `ui.words` can replace every text that a player is shown.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use broodling_stage::{Options, PanelKind, Scheme, Span, Stage, Ui, own_words};
use creature::{Creature, Master, Rules};
use sim::{Inputs, Start};

use crate::{act, game, panel};

/// A game with these keys, in which each of the engine's texts is replaced by a sign.
fn wordless(keys: &str) -> std::sync::Arc<sim::Game> {
    let words: Vec<_> = content::engine_texts().map(|(_, text)| format!("{text:?}: '¤'")).collect();
    game(&format!(
        "{{ title: '1', credits: '2', ui: {{ words: {{ {} }} }}, {keys} }}",
        words.join(",")
    ))
}

/// Its texts that have a word in them. A key's name may be a single letter.
fn english(ui: Ui) -> impl Iterator<Item = String> {
    let mut lines: Vec<_> = ui.hud.into_iter().map(|item| item.line).collect();
    let mut texts = vec![ui.status];
    texts.extend(ui.hints.into_iter().flatten().flat_map(<[String; 2]>::from));
    texts.extend(ui.card.into_iter().flat_map(|card| [card.number, card.name]));
    if let Some(panel) = ui.panel {
        texts.push(panel.heading);
        lines.extend(panel.body);
        for item in panel.items {
            lines.push(item.label);
            texts.extend(item.value);
        }
    }
    let of_spans = lines.into_iter().flatten().filter_map(|span| match span {
        Span::Text(text) => Some(text),
        _ => None,
    });
    texts.into_iter().chain(of_spans).filter(|text| has_a_word(text))
}

fn has_a_word(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

/// The same numbers on every run.
fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |sides| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % sides
    }
}

#[test]
fn no_screen_keeps_a_word_of_the_engines() {
    let game = wordless(
        "controls: [{}, {}], runtimeConfiguration: { '3': { type: 'boolean' } },
        legend: { m: 'sign' }, dialogs: [{ text: '4' }],
        objects: { hero: { actions: ['move', 'jump', 'double_jump', 'glide', 'dash', 'shoot', 'climb'] },
            spikes: { onCollide: 'lose' },
            sign: { type: 'item', onCollide: { do: ['checkpoint', 'show_map', { action: 'trigger_dialog', payload: 1 }] } } },
        levels: [{ rows: ['^ @mF', '#####'] }, { rows: ['^@F', '###'] }]",
    );
    let scripts =
        ["+right 20 -right", "+left 20 -left", "escape", "x", "tab", "space", "up enter", "20"];
    let (mut left, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..12 {
        let (mut roll, scheme) = (dice(seed), [Scheme::Held, Scheme::Sticky][seed as usize % 2]);
        let replay = (seed % 6 == 0).then(|| Inputs::parse("5 -").unwrap());
        let mut stage = Stage::new(
            game.clone(),
            Options { scheme, replay, can_quit: true, ..Options::default() },
        );
        for _ in 0..60 {
            match stage.ui().panel.filter(|_| roll(4) > 0) {
                Some(panel) => stage.choose(roll(panel.items.len())),
                None => act(&mut stage, scripts[roll(scripts.len()).min(roll(scripts.len()))]),
            }
            kinds.extend(stage.ui().panel.map(|panel| format!("{:?}", panel.kind)));
            left.extend(english(stage.ui()));
            left.extend(
                stage.touch_buttons(0).into_iter().map(|it| it.label).filter(|it| has_a_word(it)),
            );
        }
    }
    assert_eq!(left, BTreeSet::new(), "add these to content/assets/words.txt");
    assert_eq!(Vec::from_iter(kinds), ["Credits", "Dialog", "Lost", "Map", "Menu", "Title", "Won"]);
}

#[test]
fn no_fight_keeps_a_word_of_the_engines() {
    let game = wordless(
        "creatures: true, levels: [{ rows: ['@', '#'] }], triggers: [{ when: { time: 0 }, every: 0.05,
            do: [{ action: 'encounter', payload: 2 }, 'find_egg'] }]",
    );
    let rules = Rules::default();
    let mut names: BTreeSet<String> =
        rules.moves.iter().map(|(_, it)| it.name.to_lowercase()).collect();
    names.extend(rules.items.iter().map(|(_, it)| it.name.to_lowercase()));
    names.extend(rules.elements.iter().map(|(_, it)| it.name.to_lowercase()));
    let (mut left, mut rounds) = (BTreeSet::new(), 0);
    for seed in 0..6 {
        let mut master = Master::new("5", &rules);
        for name in 0..3 {
            let name = format!("{seed}{name}");
            master.adopt(Creature { name: name.clone(), ..Creature::from_seed(&name, &rules) });
        }
        let start = Start { collection: Some(master), seed, ..Start::default() };
        let mut stage =
            Stage::new(game.clone(), Options { start, skips_title: true, ..Options::default() });
        let mut roll = dice(seed);
        for _ in 0..60 {
            act(&mut stage, "150");
            left.extend(english(stage.ui()));
            if let Some(panel) = stage.ui().panel.filter(|panel| panel.kind == PanelKind::Arena) {
                stage.choose(roll(panel.items.len()) * roll(2));
                rounds += 1;
            }
            let caught = &stage.world().collection().unwrap().collection;
            names.extend(caught.iter().map(|it| it.name.to_lowercase()));
        }
    }
    // The creature rules name these.
    left.retain(|text| {
        text.to_lowercase().split(", ").any(|it| has_a_word(it) && !names.contains(it))
    });
    assert_eq!(left, BTreeSet::new(), "add these to content/assets/words.txt");
    assert!(rounds > 100, "{rounds}");
}

fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.is_file())
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// This finds the texts of screens that are hard to reach, such as that of a failing disk.
#[test]
fn each_sentence_in_the_stages_source_is_listed() {
    // It begins an error about the author's own file.
    const FOR_AUTHORS: &str = "In the replay";
    let (game, mut checked) = (wordless("levels: [{ rows: ['@'] }]"), 0);
    for (path, source) in ["src/stage", "../host/src"].into_iter().flat_map(sources) {
        let code = source.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
        for literal in code.flat_map(|line| line.split('"').skip(1).step_by(2)) {
            let parts = literal.split(['{', '}']).enumerate();
            let filled: String =
                parts.map(|(at, part)| if at % 2 == 0 { part } else { "2" }).collect();
            if filled.starts_with(char::is_uppercase) && !filled.starts_with(FOR_AUTHORS) {
                let own = own_words(&game, filled.trim_end_matches([' ', '·']));
                assert!(
                    !has_a_word(&own),
                    "{literal:?}, in {path:?}, is not in content/assets/words.txt"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn each_text_in_the_pages_source_is_said_and_listed() {
    let listed: BTreeSet<_> = content::engine_texts().map(|(_, text)| text).collect();
    let mut checked = 0;
    for (path, source) in ["../../web/src/game", "../../web/src/play"].into_iter().flat_map(sources)
    {
        for rest in source.split("say(").skip(1) {
            if let Some(text) =
                rest.trim_start().strip_prefix('"').and_then(|it| it.split('"').next())
            {
                assert!(listed.contains(text), "{text:?}, in {path:?}, is not in words.txt");
                checked += 1;
            }
        }
        // Words that stand bare between two tags, or in an attribute that is read out.
        let before_end_tags = source.split("</").filter_map(|it| it.rsplit(['>', '}']).next());
        let is_prose = |text: &&str| has_a_word(text) && !text.contains([';', '=', '(']);
        let bare = before_end_tags.filter(is_prose).find(|_| path.extension().unwrap() == "tsx");
        let attribute =
            ["aria-label=\"", "title=\"", " label=\""].into_iter().find(|it| source.contains(it));
        assert_eq!(bare.or(attribute), None, "{path:?} has a text that doesn't go through say()");
    }
    assert!(checked > 25, "{checked}");
}

#[test]
fn what_an_author_wrote_is_left_alone() {
    let json = "{ ui: { typing: false, words: { Close: 'Fermer', '{key} or {other}': '{key} ou {other}', Paused: 'Pause' } },
        runtimeConfiguration: { pace: { type: 'boolean', label: 'Fast or slow' } },
        dialogs: [{ speaker: 'Paused', text: 'Close', responses: [{ text: 'Close', if: 'coins > 0' }] }],
        triggers: [{ when: { time: 0 }, action: 'trigger_dialog', payload: 1 }], levels: [{ rows: ['@', '#'] }] }";
    let mut stage = crate::playing(json, Scheme::Held);
    assert_eq!(panel(&stage), "Paused|Close|(Close)|Fermer");
    act(&mut stage, "escape");
    assert!(panel(&stage).starts_with("Pause|Resume|Fast or slow="), "{}", panel(&stage));
}
