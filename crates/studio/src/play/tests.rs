use editor::{Editor, Files};
use sim::World;
use stage::Stroke;
use wire::PageRequest;

use super::jump_arcs::JumpKind;
use super::session::TrailMarkKind;
use super::*;

const FLOOR: &str = "####################";

/// A game of one level, with more top-level keys.
fn game(keys: &str, rows: &[&str]) -> String {
    format!("{{ levels: [{{ rows: {rows:?} }}], {keys} }}")
}

/// A studio, as the Play view drives it.
struct Author {
    studio: Studio,
    level: usize,
    spot: Option<Point>,
}

impl Author {
    fn of(game: &str) -> Self {
        let studio = Studio { editor: Editor::new("test", Files::default()), ..Studio::default() };
        let mut author = Self { studio, level: 0, spot: None };
        author.edit(game);
        author
    }

    fn edit(&mut self, game: &str) -> PlayOpened {
        let editor = &mut self.studio.editor;
        editor.edit("Type", None, |draft| draft.write("game.json", game.as_bytes())).unwrap();
        assert!(editor.reading().is_good, "{:?}", editor.reading().problems);
        self.open(Opening::AfterEdit).unwrap()
    }

    fn open(&mut self, opening: Opening) -> Result<PlayOpened> {
        play(&mut self.studio, PlayOrder { opening, level: self.level, spot: self.spot })
    }

    fn ask(&mut self, request: &PageRequest) {
        self.studio.playing.session().unwrap().handle(request);
    }

    fn hold(&mut self, key: &str, ticks: u32) -> Played {
        self.ask(&PageRequest::Key { key: key.into(), stroke: Stroke::Press, pad: None });
        let played = self.wait(ticks);
        self.ask(&PageRequest::LetGo);
        played
    }

    fn wait(&mut self, ticks: u32) -> Played {
        play_ticks(&mut self.studio, ticks).unwrap()
    }

    fn world(&self) -> &World {
        self.studio.playing.session.as_ref().unwrap().world()
    }

    fn feet(&self) -> Point {
        point_in(self.world().party(0).next().unwrap().rect(), 2)
    }

    fn state(&self, path: &str) -> String {
        let state: serde_json::Value = serde_json::from_str(&self.world().state_json()).unwrap();
        state.pointer(path).unwrap().to_string()
    }

    fn party(&self) -> Vec<&str> {
        let world = self.world();
        world.party(0).map(|it| world.game()[it.object()].id.as_str()).collect()
    }

    fn arcs(&mut self, at: Point) -> Vec<JumpArc> {
        jump_arcs(&mut self.studio, JumpFrom { level: self.level, at }).unwrap()
    }
}

#[test]
fn an_edit_starts_the_level_again_around_the_hero() {
    let keys = "legend: { C: 'cat' }, objects: { cat: { type: 'character', onCollide: [{ with: 'hero', action: 'collect' }] } }";
    let mut author = Author::of(&game(keys, &["", "", "@oC", FLOOR]));
    author.hold("right", 50);
    author.hold("space", 8);
    let hero = |it: &Author| (it.feet(), it.world().party(0).next().unwrap().velocity());
    let before = hero(&author);
    assert!(before.1[1] < Num::ZERO, "it is in the middle of a jump");

    author.edit(&game(keys, &["", "", " @oC           o", FLOOR]));
    assert_eq!(hero(&author), before);
    assert_eq!(author.party(), ["hero", "cat"]);
    assert_eq!(author.state("/variables/coins"), "1");
    assert_eq!(author.world().things().count(), 4, "the coins and the cat are back");
}

#[test]
fn a_level_that_gives_the_player_a_character_keeps_what_that_has_become() {
    let keys = "legend: { X: 'x' }, objects: { cat: { type: 'character', locations: [{ level: 1, x: 0, y: 0, player: 1 }] }, lion: { type: 'character' },
        x: { type: 'item', onCollide: [{ with: 'cat', action: 'become', target: 'other', payload: 'lion' }] } }";
    let mut author = Author::of(&game(keys, &["  X", FLOOR]));
    author.hold("right", 60);
    assert_eq!(author.party(), ["lion"]);
    author.edit(&game(keys, &["  X             o", FLOOR]));
    assert_eq!(author.party(), ["lion"]);
}

#[test]
fn before_the_run_has_begun_an_edit_shows_the_new_start() {
    let mut author = Author::of(&game("", &["@", FLOOR]));
    author.wait(30);
    author.edit(&game("", &["   @", FLOOR]));
    assert_eq!(author.feet(), [56.0, 16.0]);
}

#[test]
fn what_the_edit_itself_changes_takes_effect() {
    let with = |coins: u32, hero: &str| {
        let keys = format!(
            "variables: {{ coins: {coins} }}, legend: {{ '@': '{hero}' }}, objects: {{ cat: {{ extends: 'hero' }} }}"
        );
        game(&keys, &["@oo", FLOOR])
    };
    let mut author = Author::of(&with(0, "hero"));
    author.hold("right", 50);
    let feet = author.feet();
    author.edit(&with(0, "cat"));
    assert_eq!((author.party(), author.feet()), (vec!["cat"], feet));
    assert_eq!(author.state("/variables/coins"), "2");
    author.edit(&with(10, "cat"));
    assert_eq!(author.state("/variables/coins"), "10");
}

#[test]
fn a_hero_who_is_built_over_or_cut_off_is_put_on_the_nearest_ground() {
    let mut author = Author::of(&game("", &[FLOOR, "", "@", FLOOR]));
    author.hold("right", 200);
    assert!(author.feet()[0] > 200.0);
    author.edit(&game("", &[FLOOR, "     ###############", "@    ###############", FLOOR]));
    assert_eq!(author.feet(), [72.0, 48.0]);
    author.edit(&game("", &["###", "", "@", "## "]));
    assert_eq!(author.feet(), [24.0, 48.0]);
}

#[test]
fn a_death_after_an_edit_leads_to_the_start_and_not_to_the_pit() {
    let mut author = Author::of(&game("party: ['hero']", &["@", FLOOR]));
    author.hold("right", 60);
    author.edit(&game("party: ['hero']", &["@", "##                 #"]));
    let kinds = Vec::from_iter(author.wait(200).marks.iter().map(|it| it.kind));
    let count = |kind| kinds.iter().filter(|it| **it == kind).count();
    assert_eq!([TrailMarkKind::Death, TrailMarkKind::Arrival].map(count), [1, 1]);
    assert_eq!(author.feet(), [8.0, 16.0]);
}

#[test]
fn the_hero_moves_with_a_level_that_grows_at_its_left_and_top() {
    let mut author = Author::of(&game("", &["@", FLOOR]));
    author.hold("right", 30);
    let [x, y] = author.feet();
    assert_eq!(author.edit(&game("", &["", "  @", &format!("  {FLOOR}")])).shift, [32.0, 16.0]);
    assert!((author.feet()[0] - x - 32.0).abs() < 0.001 && author.feet()[1] == y + 16.0);
    assert_eq!(author.edit(&game("", &["", "  @", &format!("  {FLOOR}##"), ""])).shift, [0.0; 2]);
}

#[test]
fn the_hero_stays_in_its_level_though_a_copy_is_more_like_what_that_was() {
    let with = |first: &str| {
        format!("{{ levels: [{{ rows: ['{first}', '{FLOOR}'] }}, {{ rows: ['@', '{FLOOR}'] }}] }}")
    };
    let mut author = Author::of(&with("@"));
    author.hold("right", 30);
    let feet = author.feet();
    author.edit(&with("@          o"));
    assert_eq!((author.wait(0).level, author.feet()), (Some(0), feet));
}

#[test]
fn a_spot_is_where_every_kind_of_restart_begins() {
    let mut author = Author::of(&game("", &["", "@            F", FLOOR]));
    // It is in the floor.
    author.spot = Some([168.0, 48.0]);
    author.open(Opening::Level).unwrap();
    assert_eq!(author.feet(), [168.0, 32.0]);
    author.hold("right", 200);
    assert_eq!(author.world().outcome(), sim::Outcome::Won);
    // Play again.
    author.ask(&PageRequest::Choose(0));
    author.ask(&PageRequest::Choose(1));
    assert_eq!((author.world().tick(), author.feet()), (0, [168.0, 32.0]));
    assert_eq!(author.wait(1).marks[0].kind, TrailMarkKind::Start);
}

#[test]
fn the_title_stays_through_an_edit_and_a_replay_gives_way_to_one() {
    let text = format!("{{ levels: [{{ rows: ['@ F', '{FLOOR}'] }}, {{ rows: ['@', '##'] }}] }}");
    let mut author = Author::of(&text);
    author.open(Opening::Title).unwrap();
    author.edit(&format!("{text} "));
    assert_eq!(author.wait(1).level, None);

    let refusal = author.open(Opening::Watch("level cave\n1 right".into())).err().unwrap();
    assert!(refusal.0.contains("no level is called \"cave\""), "{refusal}");
    author.open(Opening::Watch("level 1\n5 right".into())).unwrap();
    assert!(author.wait(10).is_replaying && author.feet()[0] > 8.0);
    author.edit(&text);
    assert!(!author.wait(0).is_replaying && author.feet()[0] == 8.0);
}

#[test]
fn another_key_switches_characters_since_tab_is_the_studios() {
    let with = |keys: &str| {
        let party = "party: ['cat'], switching: true, objects: { cat: { extends: 'hero' } }";
        game(&format!("{party}, {keys}"), &["@", FLOOR])
    };
    for (keys, key, hint) in [("", "e", "E"), ("players: 2", "q", "Q")] {
        let mut author = Author::of(&with(keys));
        let hints = author.studio.playing.session().unwrap().presenter.host.stage().ui().hints;
        assert!(hints[0].contains(&(hint.into(), "switch".into())), "{hints:?}");
        author.hold(key, 2);
        assert_eq!(author.party(), ["cat", "hero"]);
    }
}

#[test]
fn a_run_time_limit_shows_its_message_until_an_edit() {
    let keys = "scripts: { again: [{ wait: 0 }, { if: 'coins < 1', action: 'call', payload: 'again' }, { action: 'add', payload: { variable: 'coins', amount: 1 } }] },
        triggers: [{ when: { time: 0 }, action: 'call', payload: 'again' }]";
    let mut author = Author::of(&game(keys, &["@", FLOOR]));
    let shown = |author: &mut Author| {
        author.hold("right", 40);
        format!("{:?}", author.studio.playing.session().unwrap().presenter.host.stage().ui().panel)
    };
    assert!(shown(&mut author).contains("calls are nested more than 16 deep"));
    author.edit(&game("", &["@", FLOOR]));
    assert_eq!(shown(&mut author), "None");
}

#[test]
fn a_sound_keeps_its_number_through_edits() {
    let (mut library, mut game) = (SoundLibrary::default(), Game::default());
    let [jump, coin] = ["jump", "coin"].map(|name| sim::game::Sound::BuiltIn(name.into()));
    game.sounds = vec![jump.clone()];
    assert_eq!(library.numbers_of(&game), [0]);
    game.sounds = vec![coin, jump];
    assert_eq!(library.numbers_of(&game), [1, 0]);
    assert!(library.next_piece("sound/1").unwrap().starts_with(b"RIFF"));
}

#[test]
fn the_held_arc_is_the_very_jump_that_a_player_makes() {
    let rows = ["", "", "", "", "", "", "@", &FLOOR.repeat(2)];
    let mut author = Author::of(&game("", &rows));
    let arcs = author.arcs([328.0, 120.0]);
    let kinds = Vec::from_iter(arcs.iter().map(|arc| arc.kind));
    assert_eq!(kinds, [JumpKind::Hop, JumpKind::Held, JumpKind::Hop, JumpKind::Held]);
    let held = &arcs[3];
    assert!(held.lands && held.points[0] == [328.0, 112.0]);

    author.open(Opening::Watch("60 right run\n200 right run jump".into())).unwrap();
    author.wait(60);
    let start = author.feet();
    for point in &held.points[1..] {
        author.wait(1);
        let [x, y] = author.feet();
        assert!((x - start[0] + 328.0 - point[0]).abs() < 0.001 && y == point[1], "{point:?}");
    }
}

#[test]
fn the_arcs_follow_the_heros_abilities_past_an_opening_dialog() {
    let with = |hero: &str| {
        let keys = format!(
            "dialogs: [{{ id: 'hello', text: 'Hello' }}],
            objects: {{ hero: {{ {hero}, onStart: [{{ action: 'trigger_dialog', payload: 'hello' }}] }} }}"
        );
        game(&keys, &["", "", "", "", "", "", "", "", "", "@", FLOOR])
    };
    let mut author = Author::of(&with("actions: ['move', 'jump', 'double_jump']"));
    // In mid-air.
    let arcs = author.arcs([168.0, 120.0]);
    let top = |kind| {
        let points = arcs.iter().filter(|arc| arc.kind == kind).flat_map(|arc| &arc.points);
        128.0 - points.map(|point| point[1]).fold(f64::MAX, f64::min)
    };
    let [hop, held, again] = [JumpKind::Hop, JumpKind::Held, JumpKind::Again].map(top);
    assert!(0.0 < hop && hop < held && again > 1.9 * held, "{hop} {held} {again}");
    assert!(author.arcs([-8.0, 120.0]).is_empty());
    author.edit(&with("actions: ['move']"));
    assert!(author.arcs([168.0, 120.0]).is_empty());
}
