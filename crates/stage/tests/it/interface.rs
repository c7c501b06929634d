//! A game's own screens, its HUD, and dialogs that type themselves out.

use broodling_stage::{Options, Rasteriser, Scheme, Span, Stage};
use sim::Inputs;
use sim::game::Anchor;

use crate::{act, game, moves, panel, playing, written};

fn with(keys: &str) -> String {
    format!("{{ {keys}, levels: [{{ name: 'Cave', rows: ['@ o  F', '######'] }}] }}")
}

fn hud(stage: &Stage) -> Vec<String> {
    stage.ui().hud.iter().map(|item| written(&item.line)).collect()
}

#[test]
fn numbers_take_the_format_after_their_colon() {
    for (value, format, shown) in [
        ("62.39", "time", "1:02.3"),
        ("59.99", "time", "0:59.9"),
        ("3725.5", "time.2", "1:02:05.50"),
        ("-5", "time.0", "-0:05"),
        ("420", "06", "000420"),
        ("1234567", "06", "1234567"),
        ("-42.9", "04", "-0042"),
        ("-0.001", ".2", "0.00"),
        ("3.14159", "02.3", "03.141"),
    ] {
        let json = with(&format!("variables: {{ clock: {value} }}, hud: '{{clock:{format}}}'"));
        assert_eq!(hud(&playing(&json, Scheme::Held)), [shown]);
    }
}

#[test]
fn an_entry_shows_while_its_condition_holds_and_the_clock_runs_for_it() {
    let entries = "hud: [{ text: '{level.name} {clock:time}', if: { time: 1 }, at: 'bottom' }]";
    let mut stage = playing(&with(entries), Scheme::Held);
    assert_eq!(hud(&stage), [""; 0]);
    act(&mut stage, "88");
    assert_eq!((hud(&stage), stage.ui().hud[0].at), (vec!["Cave 0:01.5".into()], Anchor::Bottom));
}

#[test]
fn an_image_is_repeated_by_its_count_up_to_a_limit() {
    let row = |count: &str| {
        let entry = format!("hud: {{ image: 'red', count: '{count}', outOf: 5 }}");
        match &playing(&with(&entry), Scheme::Held).ui().hud[0].line[..] {
            [Span::Images(row)] => format!("{}+{}", row.count.unwrap(), row.missing),
            [Span::Images(_), Span::Text(number)] => number.clone(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(
        ["coins + 2.1", "coins - 3", "7", "1000000"].map(row),
        ["3+2", "0+5", "7+0", "×1000000"]
    );
}

#[test]
fn the_first_and_last_screens_are_the_games_own_and_offer_its_credits() {
    let keys =
        "title: 'T', credits: ['By me', '{coins}'], ui: { backdrop: 'blue' }, endingImage: 'lime',
        titleImage: { rows: ['rr', 'rr'], palette: { r: 'red' } }";
    let mut stage = Stage::new(game(&with(keys)), Options::default());
    let edge_and_middle = |stage: &Stage| {
        let pixels =
            Rasteriser::default().render(stage.game(), &stage.draw_list(), 40, 24).to_vec();
        [0, 4 * 20].map(|at| [pixels[at], pixels[at + 1], pixels[at + 2]])
    };
    assert_eq!(edge_and_middle(&stage), [[0, 0, 255], [255, 0, 0]]);
    act(&mut stage, "up enter");
    assert_eq!(panel(&stage), "Credits|By me|0|Back");
    act(&mut stage, "escape down enter +right 90 -right");
    assert_eq!(panel(&stage), "You win!|Play again|Credits|Title screen");
    assert_eq!((edge_and_middle(&stage), hud(&stage).len()), ([[0, 255, 0]; 2], 0));
    stage.choose(1);
    assert_eq!(panel(&stage), "Credits|By me|1|Back");
}

#[test]
fn the_banner_and_the_hints_can_be_left_out() {
    let shown = |ui: &str| {
        let json = format!(
            "{{ ui: {ui}, levels: [{{ rows: '@' }}, {{ rows: '@', side: true }}, {{ rows: '@' }}] }}"
        );
        let mut stage = playing(&json, Scheme::Held);
        let in_play = stage.ui();
        act(&mut stage, "escape");
        assert!(!stage.ui().hints.is_empty());
        (in_play.card.map(|card| card.name), in_play.hints.len(), in_play.status.is_empty())
    };
    assert_eq!(shown("{}"), (Some("Level 1 of 2".into()), 1, false));
    assert_eq!(shown("{ banner: false, hints: false }"), (None, 0, true));
    assert_eq!(shown("{ banner: 'name' }").0, None);
}

const TALK: &str = "ui: { typing: 30 }, triggers: [{ when: { time: 0 }, action: 'trigger_dialog', payload: 'a' }],
    dialogs: [{ id: 'a', speaker: 'Owl', portrait: 'red', text: ['Héllo', 'there'], responses: { on: { text: 'Go on', next: 'b' } } },
        { id: 'b', text: 'Goodbye' }]";

fn typed(stage: &Stage) -> Option<String> {
    Some(stage.ui().typing?.iter().map(|[shown, _]| written(shown)).collect::<Vec<_>>().join("|"))
}

#[test]
fn a_dialog_types_itself_out_and_a_press_completes_it_unrecorded() {
    let mut stage = playing(&with(TALK), Scheme::Held);
    assert_eq!((panel(&stage), typed(&stage)), ("Owl|Héllo|there|Go on".into(), Some("H|".into())));
    assert!(stage.ui().portrait.is_some());
    act(&mut stage, "12 escape 50 escape");
    assert_eq!(typed(&stage).unwrap(), "Héllo|th");
    act(&mut stage, "enter");
    assert_eq!((panel(&stage), typed(&stage)), ("Owl|Héllo|there|Go on".into(), None));
    act(&mut stage, "enter");
    assert_eq!((panel(&stage), typed(&stage)), ("|Goodbye|Close".into(), Some("G".into())));
    act(&mut stage, "12 enter 3");

    let mut untyped = playing(&with(&TALK.replace("30", "false")), Scheme::Held);
    act(&mut untyped, "enter enter 3");
    assert_eq!((panel(&stage), moves(&stage)), (String::new(), moves(&untyped)));
    assert_eq!(stage.recording(), untyped.recording());
}

#[test]
fn a_replay_shows_a_dialog_whole() {
    let replay = Some(Inputs::parse("1 -\nanswer on").unwrap());
    let mut stage = Stage::new(game(&with(TALK)), Options { replay, ..Options::default() });
    act(&mut stage, "3");
    assert_eq!((panel(&stage), typed(&stage)), ("Owl|Héllo|there|Go on".into(), None));
}
