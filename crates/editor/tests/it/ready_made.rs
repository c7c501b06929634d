//! Each ready-made thing does what it says, in an empty game and in one that gets in its way.

use std::sync::Arc;

use broodling_editor::palette::images::previews;
use broodling_editor::palette::making::Made;
use broodling_editor::palette::ready_made::{AddReadyMade, add, list};
use broodling_editor::{Draft, Editor, path};
use prover::{Prover, Verdict, finish};
use serde_json::{Value, json};
use sim::{Inputs, Playback, Start, World};

use crate::palette::only_adds;
use crate::support::{MAIN, as_saved, bytes, editor, editor_with, game, text};

const EMPTY: &str = r#"{ "levels": [{ "rows": ["@F"] }, { "rows": ["@ F", "==="] }] }"#;
/// It has larger cells, has changed the built-in objects, and uses the names that the things want.
const UNUSUAL: &str = r#"// Mine.
{
  "tileSize": 32,
  "party": "hero",
  "variables": { "keys": 7, "has_sword": true },
  "palette": { "k": "pink" },
  "images": { "lock": "red", "blade": "blue" },
  "legend": { "K": "key", "d": "spikes", "~": "solid", "🧱": "solid" },
  "dialogs": { "id": "sign_text", "text": "Mine" }, // a lone item
  "objects": {
    "walker": { "health": 999, "action": "idle" },
    "shot": { "speed": 1 },
    "key": { "tags": ["boss", "portal", "spring", "locked_door"], "id": "heart" }
  },
  "levels": [{ "rows": ["@F"] }, { "id": "Zoë's", "rows": ["@ F", "==="] }]
}
"#;

fn added(editor: &mut Editor, ids: &[&str]) -> Vec<Made> {
    let mut made = Vec::new();
    let add_each = |draft: &mut Draft| {
        let question = |id: &&str| AddReadyMade { id: (*id).to_owned(), level: 0 };
        ids.iter().try_for_each(|id| add(draft, question(id)).map(|more| made.extend(more)))
    };
    editor.edit("Test", None, add_each).unwrap();
    made
}

/// A game with some things, whose characters `rows` writes as 1, 2 and so on.
struct Trial {
    game: Arc<sim::Game>,
    made: Vec<Made>,
}

/// The states of a run, with its lengths in cells.
struct Run(Vec<Value>, f64);

fn trials(ids: &[&str], rows: &[&str], check: impl Fn(&Trial)) {
    for main in [EMPTY, UNUSUAL] {
        let mut editor = editor(main);
        let made = added(&mut editor, ids);
        let symbol = |letter: char| match letter.to_digit(10) {
            Some(number) => made[number as usize - 1].symbol.clone(),
            None => letter.to_string(),
        };
        let rows: Vec<String> = rows.iter().map(|row| row.chars().map(symbol).collect()).collect();
        editor
            .edit("Test", Some(1), |draft| {
                draft.set(&path!["levels", 0, "rows"], json!(rows))?;
                draft.set(&path!["objects", "grunt"], json!({ "type": "enemy", "health": 20 }))?;
                draft.set(&path!["legend", "g"], json!("grunt"))
            })
            .unwrap();
        let game = Arc::new(game(&mut editor));
        assert!(editor.reading().problems.is_empty(), "{:?}", editor.reading().problems);
        check(&Trial { game, made });
    }
}

impl Trial {
    fn play(&self, inputs: &str) -> Run {
        let mut world = World::new(self.game.clone(), &Start::default());
        let state = |world: &World| serde_json::from_str::<Value>(&world.state_json()).unwrap();
        let mut states = vec![state(&world)];
        let mut playback = Playback::new(Inputs::parse(&inputs.replace(", ", "\n")).unwrap());
        let sample =
            |world: &World| states.extend((world.tick().is_multiple_of(6)).then(|| state(world)));
        playback.run(&mut world, None, sample).unwrap();
        states.push(state(&world));
        Run(states, self.game.tile_size.into())
    }

    fn id(&self, place: usize) -> &str {
        self.made[place].object.as_deref().unwrap()
    }
}

impl Run {
    fn end(&self) -> &Value {
        self.0.last().unwrap()
    }

    fn column(&self) -> f64 {
        self.end()["players"][0]["x"].as_f64().unwrap() / self.1
    }

    /// How many cells the player got above where it began.
    fn rise(&self) -> f64 {
        let heights = || self.0.iter().filter_map(|state| state["players"][0]["y"].as_f64());
        (heights().next().unwrap() - heights().fold(f64::MAX, f64::min)) / self.1
    }

    fn health(&self) -> f64 {
        self.end()["players"][0]["health"].as_f64().unwrap()
    }

    fn count(&self, id: &str) -> usize {
        self.end()["objects"].as_array().unwrap().iter().filter(|it| it["object"] == id).count()
    }

    fn has_left(&self) -> bool {
        self.end()["level"] != "1"
    }
}

#[test]
fn a_key_opens_its_own_door_and_the_prover_finds_that() {
    let rows = ["##########", "      2   ", "1  @  2  F", "##########"];
    trials(&["key"], &rows, |it| {
        assert_eq!(it.play("90 right").count(it.id(1)), 2);
        assert!(it.play("30 left, 100 right").has_left());
        let prover = Prover::new(it.game.clone(), 100_000);
        let verdict = finish(prover.judge(it.game.first_level(), None)).verdict;
        assert!(matches!(verdict, Verdict::Beatable(_)), "{verdict:?}");
    });
    trials(&["key", "key"], &["#######", "@12 4 F", "#######"], |it| {
        let run = it.play("90 right");
        assert_eq!([run.count(it.id(1)), run.count(it.id(3))], [0, 1]);
    });
}

#[test]
fn a_spring_throws_and_a_lift_carries() {
    trials(&["spring"], &["@ F", "1##"], |it| {
        assert!((6.8..7.1).contains(&it.play("60 -").rise()))
    });
    trials(&["lift"], &[" @  F", " 1  #", "#####"], |it| {
        assert!((3.3..4.1).contains(&it.play("200 -").rise()));
    });
}

#[test]
fn a_checkpoint_brings_a_player_back() {
    trials(&["checkpoint"], &["@  1            F", "######          #"], |it| {
        assert_eq!(it.game.has_endless_lives, it.game.party.is_empty());
        let run = it.play("52 right, 60 -");
        assert_eq!(run.end()["players"][0]["party"].as_array().unwrap().len(), 1);
        assert!((2.8..3.4).contains(&run.column()), "{}", run.column());
    });
}

#[test]
fn a_block_crumbles_and_returns() {
    trials(&["crumbling_block"], &["@ F", "1 #", "  #", "###"], |it| {
        let counts = ["20 -", "50 -", "240 -"].map(|inputs| it.play(inputs).count(it.id(0)));
        assert_eq!(counts, [1, 0, 1]);
    });
}

#[test]
fn a_sign_talks_and_a_shop_sells() {
    trials(&["sign"], &["@1    F", "#######"], |it| {
        let run = it.play("8 right, 8 -, 1 up");
        assert!(run.end()["dialog"].as_str().unwrap().starts_with("sign_text"));
        assert_eq!(it.game.dialogs.last().unwrap().id, run.end()["dialog"]);
    });
    trials(&["shop"], &["@ooooooo^ 1    F", "################"], |it| {
        let walk = "80 right, 10 -";
        assert!(it.play(walk).health() < 100.0);
        let run = it.play(&format!("{walk}, 1 up, answer health, 2 -, 1 up, answer jump, 40 jump"));
        assert_eq!((run.health(), &run.end()["variables"]["coins"]), (100.0, &json!(0)));
        assert!(run.rise() > 4.3);
    });
}

#[test]
fn a_talking_character_has_a_reply_to_each_answer() {
    trials(&["talker"], &["@1    F", "#######"], |it| {
        for answer in ["yes", "no"] {
            let run = it.play(&format!("8 right, 8 -, 1 up, answer {answer}, 1 -"));
            assert_eq!(run.end()["dialog"], format!("villager_{answer}"));
        }
    });
}

#[test]
fn a_sword_strikes_either_way_once_it_is_found() {
    trials(&["sword"], &["g @1 g F", "########"], |it| {
        assert_eq!(it.play("6 left, 6 -, 10 shoot").count("grunt"), 2);
        let right = "15 right, 6 -, 10 shoot";
        assert_eq!(it.play(right).count("grunt"), 1);
        let run = it.play(&format!("{right}, 26 left, 6 -, 20 shoot"));
        assert_eq!([run.count("grunt"), run.count(it.id(0))], [0, 0]);
    });
}

#[test]
fn a_boss_falls_to_the_third_blow_and_a_bat_gives_chase() {
    trials(&["boss", "sword"], &["#    #", "#@21 #", "######"], |it| {
        let run = it.play(&format!("6 right{}", ", 2 shoot, 18 -".repeat(9)));
        let boss = |state: &Value| {
            let objects = state["objects"].as_array().unwrap();
            objects.iter().find(|thing| thing["object"] == it.id(0)).map(|it| it["state"].clone())
        };
        let mut phases: Vec<Value> = run.0.iter().filter_map(boss).collect();
        phases.dedup();
        assert_eq!(phases[phases.len() - 2..], ["leaping", "furious"]);
        assert!(run.has_left());
    });
    trials(&["bat"], &["   1  ", "      ", "@    F", "######"], |it| {
        assert!(it.play("150 -").health() < 100.0);
    });
}

#[test]
fn doors_and_portals_lead_elsewhere() {
    trials(&["door"], &["@1    F", "#######"], |it| {
        assert!(
            !it.play("8 right, 8 -").has_left() && it.play("8 right, 8 -, 1 up, 1 -").has_left()
        );
    });
    trials(&["portal"], &["@1 # 1 F", "########"], |it| {
        let there = "8 right, 8 -, 1 up, 20 -";
        assert!((5.0..5.3).contains(&it.play(there).column()));
        assert!((1.0..1.3).contains(&it.play(&format!("{there}, 1 up, 5 -")).column()));
    });
}

#[test]
fn what_is_picked_up_helps() {
    trials(&["heart", "feather"], &["@^ 12    F", "##########"], |it| {
        assert_eq!([it.play("12 right").health(), it.play("34 right").health()], [75.0, 100.0]);
        assert!(it.play("36 right, 22 jump, 1 -, 25 jump").rise() > 6.0);
    });
}

#[test]
fn an_area_fires_once_and_a_crate_moves() {
    trials(&["area", "crate"], &["@ 1 2     F", "###########"], |it| {
        let mut world = World::new(it.game.clone(), &Start::default());
        world.trace_rules(true);
        let (mut fired, inputs) = (0, Inputs::parse("26 right\n26 left\n26 right").unwrap());
        Playback::new(inputs).run(&mut world, None, |it| fired += it.fired_rules().len()).unwrap();
        assert_eq!(fired, 1);
        assert!(it.play("80 right").column() > 4.5);
    });
}

#[test]
fn tiles_do_what_they_are_named_for() {
    trials(&["water"], &["111 ", "111 ", "111 ", "111 ", "111 ", "1@1F", "####"], |it| {
        assert!(it.play(&["12 jump, 2 -"; 8].join(", ")).rise() > 4.0);
    });
    trials(&["lava"], &["1@1F", "####"], |it| assert_eq!(it.play("5 -").health(), 50.0));
    trials(&["ice"], &["@             F", "111111111111111"], |it| {
        assert!(it.play("40 right, 30 -").column() > it.play("40 right").column() + 1.0);
    });
    trials(&["belt"], &["  @   F", "#111222"], |it| assert!(it.play("20 -").column() > 3.0));
    trials(&["belt"], &["   @  F", "#222222"], |it| assert!(it.play("20 -").column() < 2.2));
}

#[test]
fn each_is_one_step_that_only_adds_and_can_be_taken_twice() {
    let things = list(&editor(EMPTY).draft(), ()).unwrap();
    let pictures: Vec<Value> = things.iter().map(|it| it.picture.clone()).collect();
    let shown = previews(&editor(EMPTY).draft(), &pictures);
    assert!(shown.iter().all(|it| it.as_ref().is_some_and(|picture| picture.width >= 8)));
    let mut dice = fastrand::Rng::with_seed(1);
    for thing in things {
        let saved = as_saved(&UNUSUAL.replace("Zoë's", "Zoë"), &mut dice);
        let mut editor = editor_with(&[(MAIN, &saved)]);
        let before = text(&editor);
        let made = added(&mut editor, &[&*thing.id; 2]);
        let (first, second) = (&made[0], &made[made.len() / 2]);
        assert!(
            first.symbol != second.symbol
                && (first.object != second.object || first.object.is_none())
        );
        let after = text(&editor);
        assert!(editor.reading().problems.is_empty(), "{after}");
        assert!(only_adds(&before, &after), "{after}");
        assert_eq!(before.contains('"'), after.contains("\":"), "{after}");
        assert_eq!(before.contains("\n  "), after.contains("\n  "), "{after}");
        editor.undo();
        assert_eq!(bytes(&editor, MAIN), saved);
    }
}

#[test]
fn an_unknown_thing_is_refused() {
    let unknown = AddReadyMade { id: "ufo".to_owned(), level: 0 };
    let refusal = editor(EMPTY).edit("Test", None, |draft| add(draft, unknown)).unwrap_err();
    assert_eq!(refusal.0, "Nothing ready-made is called \"ufo\".");
}
