//! `run`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::desk::Desk;

const GAME: &str = "{
  runtimeConfiguration: {pace: {default: 120, max: 500}},
  legend: {T: 'talker'},
  objects: {hero: {speed: 'runtime.pace'}, talker: {type: 'hitbox', onCollide: {action: 'trigger_dialog', payload: 'hi'}}},
  dialogs: {dialogID: 'hi', dialog: 'Hello', responses: {yes: 'Yes'}},
  triggers: {when: {chance: 50}, every: 0, action: 'add', level: 'luck'},
  levels: [
    {id: 'luck', rows: ['@F', '##']},
    {id: 'talk', rows: ['@T F', '####']},
    {id: 'last', rows: ['@        F', '##########'], assume: {variables: {coins: 7}}},
  ],
}";

fn desk() -> Desk {
    Desk::with(&[("game.json", GAME)])
}

fn state(flags: &str, inputs: &str) -> Value {
    desk().run_with(format!("run . --inputs - --json {flags}").trim_end(), inputs).json(0)
}

#[test]
fn a_run_ends_with_its_inputs_its_ticks_a_dialog_or_the_game() {
    assert_eq!(desk().run("run . --json").json(0)["tick"], 0);
    assert_eq!(state("", "9 -")["tick"], 9);
    assert_eq!(state("--ticks 4", "9 -")["tick"], 4);
    assert_eq!(state("--ticks 20", "9 -")["tick"], 20);
    assert_eq!(state("--ticks 9999", "99 right")["dialog"], "hi");
    let won = state("--ticks 9999", "99 right\nanswer yes\n999 right");
    assert_eq!(
        (&won["outcome"], &won["completed"]),
        (&json!("won"), &json!(["luck", "talk", "last"]))
    );
    assert!(won["tick"].as_u64().unwrap() < 999);
}

#[test]
fn flags_override_the_inputs_file() {
    let header = "seed 1\nlevel last\nplayers 2\n50 -";
    let (plain, flagged) = (state("", header), state("--level luck --players 3 --seed 2", header));
    assert_eq!((&plain["level"], &plain["variables"]["coins"]), (&json!("last"), &json!(7)));
    assert_eq!([&plain, &flagged].map(|state| state["players"].as_array().unwrap().len()), [2, 3]);
    assert_eq!(flagged, state("", "seed 2\nlevel luck\nplayers 3\n50 -"));
    assert_ne!(flagged["hash"], state("--level luck --players 3", header)["hash"]);
    assert_eq!(state("--level last", "level elsewhere")["level"], "last");
}

#[test]
fn set_gives_a_setting_its_first_value() {
    assert_eq!(state("--set pace=0", "30 right")["players"][0]["x"], 2);
}

#[test]
fn every_prints_a_state_after_each_nth_tick() {
    let out = desk().run("run . --ticks 25 --every 10 --json").out;
    let ticks: Vec<Value> =
        out.lines().map(|line| line.parse::<Value>().unwrap()["tick"].clone()).collect();
    assert_eq!(ticks, [10, 20]);
}

#[test]
fn without_json_the_end_is_told_in_words() {
    let out = desk().run_with("run . --inputs - --level last", "999 right").out;
    assert!(out.starts_with("Won after ") && out.contains("coins 7"), "{out}");
}

#[test]
fn a_wrong_call_is_2_and_a_name_that_the_game_lacks_is_1() {
    let desk = desk();
    for flags in ["--players 9", "--every 0", "--ticks x", "--set pace", "--seed x"] {
        desk.run(&format!("run . {flags}")).fails(2, "invalid value");
    }
    desk.run("run . --level lsat").fails(1, "did you mean \"last\"?");
    desk.run("run . --set pase=1").fails(1, "did you mean \"pace\"?");
    desk.run("run . --set pace=501").fails(1, "at most 500");
    desk.run("run . --inputs gone.txt").fails(1, "gone.txt");
}

#[test]
fn an_error_in_the_inputs_names_its_line() {
    let desk = desk();
    for inputs in ["1 -\n5 rihgt", "1 -\nanswer yes", "99 right\nanswer perhaps", "1 -\nset pase 1"]
    {
        desk.write("in.txt", inputs);
        let ran = desk.run("run . --inputs in.txt --json");
        ran.fails(1, "in.txt:2:");
        assert_eq!(ran.json(1)["problems"][0]["line"], 2);
    }
}

#[test]
fn inputs_saved_on_windows_play_the_same() {
    let desk = desk();
    desk.write(
        "in.txt",
        "\u{FEFF}3 right\r\n2 jump\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_eq!(desk.run("run . --inputs in.txt --json").json(0), state("", "3 right\n2 jump"));
}

#[test]
fn a_broken_game_and_endless_rules_are_errors() {
    let endless = "{levels: {rows: ['@', '^', '#']}, objects: {hero: {onHurt: {do: [{action: 'heal', target: 'self'}, {action: 'decrement_self', payload: 1}]}}}}";
    let desk = Desk::with(&[("broken.json", "{levels: []}"), ("endless.json", endless)]);
    desk.run("run broken.json").fails(1, "broken.json:1:10");
    desk.run("run endless.json --ticks 99").fails(1, "hero.onHurt");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = desk();
    let mut command = Command::new(env!("CARGO_BIN_EXE_broodling"));
    command.args(["run", "--every", "1", "--ticks", "9999999"]).arg(desk.path(""));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_screenshot_is_the_view() {
    let desk = Desk::with(&[(
        "game.json",
        "{view: [32, 16], background: 'blue', objects: {hero: {image: 'red', gravity: 0}}, levels: {rows: '@ '}}",
    )]);
    assert_eq!(desk.run("run . --screenshot shot.png").status, 0);
    let shot = desk.picture("shot.png");
    assert_eq!(
        (shot.size(), shot[(8, 9)], shot[(24, 2)]),
        ([32, 16], [255, 0, 0, 255], [0, 0, 255, 255])
    );
    desk.run("run . --screenshot game.json").fails(1, "that this run reads");
}

#[test]
fn with_ui_a_screenshot_has_the_hud_and_the_open_dialog() {
    let game = "{background: 'blue', ui: {panel: 'white'}, levels: {rows: ['@', '#']},
        hud: {text: '{coins:06}', at: 'top-right', color: 'red'},
        dialogs: {text: 'Hello', portrait: 'lime'}, triggers: {when: {time: 0}, action: 'trigger_dialog', payload: 1}}";
    let desk = Desk::with(&[("game.json", game)]);
    let counts = |flag: &str| {
        assert_eq!(desk.run(&format!("run . --ticks 1 --screenshot shot.png {flag}")).status, 0);
        let shot = desk.picture("shot.png");
        let count = |colour, picture: &bitmap::Bitmap| {
            picture.pixels().iter().filter(|it| **it == colour).count()
        };
        let corner = shot.part([280, 0], [40, 16]);
        [
            count([255, 0, 0, 255], &corner),
            count([0, 255, 0, 255], &shot),
            count([255; 4], &shot) / 1000,
        ]
    };
    assert_eq!(counts(""), [0; 3]);
    // Six zeros of 14 dots, the portrait, and thousands of the panel's pixels.
    assert!(matches!(counts("--ui"), [84, 2304, (10..)]));
}

#[test]
fn a_trace_names_each_rule_as_it_fires_and_keeps_out_of_the_json() {
    let game = "{
  objects: {hero: {onTime: {delay: 0.05, action: 'trigger_dialog', payload: 'hi'}}},
  dialogs: {dialogID: 'hi', dialog: 'Hello', responses: {yes: {text: 'Yes', action: 'add'}}},
  levels: {rows: ['@F', '##']},
}";
    let (desk, inputs) = (Desk::with(&[("game.json", game)]), "9 -\nanswer yes\n60 right");
    let plain = desk.run_with("run . --inputs - --trace", inputs);
    let trace: Vec<&str> = plain.out.lines().take_while(|it| it.starts_with("tick")).collect();
    let [timed, answered, built_in] = trace[..] else { panic!("{}", plain.out) };
    assert_eq!(timed, "tick 3: hero: hero.onTime rule 1 (game.json:2:28)");
    assert!(
        answered.starts_with("tick 3: ") && answered.ends_with("(game.json:3:63)"),
        "{answered}"
    );
    assert!(built_in.ends_with("goal with hero: goal.onCollide rule 1 (built in)"), "{built_in}");

    let beside = desk.run_with("run . --inputs - --trace --json", inputs);
    assert_eq!(beside.err.lines().collect::<Vec<_>>(), trace);
    assert_eq!(beside.json(0), desk.run_with("run . --inputs - --json", inputs).json(0));
}
