//! What guesses are made from: the vocabulary, and room for a hero.

use broodling_maps::vocabulary::{Meaning, sense};
use proptest::prelude::*;

use crate::support::*;

fn meaning(name: &str) -> Option<Meaning> {
    sense(name).map(|sense| sense.meaning)
}

const NAMES: [(Meaning, &str); 9] = [
    (Meaning::Ground, "Walls,blockedLayer,Ground-n-Platforms,Light_wall,BG collision,Colisões"),
    (Meaning::OneWay, "one_way,OneWayPlatforms,jump-through,semisolid"),
    (Meaning::Ladder, "Ladders,isClimbable,Vines,Échelles"),
    (
        Meaning::Hazard,
        "Killzone,floor_spike,Player Death Zone,Don't Touch,SpikeCollisions,dead block,Шипы",
    ),
    (Meaning::Treasure, "Gems,Collectable,Cherries,goldCoin,fire gem,WallJump"),
    (Meaning::Enemy, "Enemies,EnemySpawn,ground enemy,Slime2"),
    (Meaning::Start, "Spawn Point,PlayerEntity,spawnpoint,START,player1,start flag,Respawn"),
    (Meaning::Goal, "RightExit,Next_Level,flagpole,Door,player exit,End,win block"),
    (
        Meaning::Scenery,
        "backGroundObject,BGTiles,noncollidable,Enemy Walls,wall_shadows,midground,BackWarp,walls_back",
    ),
];

#[test]
fn the_usual_names_have_their_meanings() {
    for (expected, names) in NAMES {
        names.split(',').for_each(|name| assert_eq!(meaning(name), Some(expected), "{name}"));
    }
    for name in
        ["", "restart", "multiplayer", "meteor-spawns", "dead end", "Tile Layer 1", "legend"]
    {
        assert_eq!(meaning(name), None, "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn case_number_order_and_separators_make_no_difference(
        (name, expected) in prop::sample::select(&[
            ("kill zone", Meaning::Hazard),
            ("floor spike", Meaning::Hazard),
            ("player spawn", Meaning::Start),
            ("enemy spawn", Meaning::Enemy),
            ("next level", Meaning::Goal),
            ("level end", Meaning::Goal),
            ("oneway platform", Meaning::OneWay),
            ("background wall", Meaning::Scenery),
            ("gold coin", Meaning::Treasure),
        ][..]),
        separator in prop::sample::select(&[" ", "_", "-", ""][..]),
        ending in prop::sample::select(&["", "s", " 2"][..]),
        [is_turned, is_upper] in any::<[bool; 2]>(),
    ) {
        let mut words: Vec<_> = name.split(' ').map(|it| it[..1].to_uppercase() + &it[1..]).collect();
        if is_turned {
            words.reverse();
        }
        let name = words.join(separator) + ending;
        let name = if is_upper { name.to_uppercase() } else { name };
        prop_assert_eq!(meaning(&name), Some(expected), "{}", name);
    }

    #[test]
    fn a_word_is_found_after_any_other_text(text in "\\PC{0,30}") {
        let name = format!("{text} 1 Spikes");
        prop_assert!(meaning(&name).is_some());
    }
}

#[test]
fn without_a_start_it_is_the_leftmost_floor_of_the_largest_space() {
    let rows = [".#......", "##......", "#....#..", "#..#####", "########"];
    let csv = rows.concat().replace('.', "0,").replace('#', "1,");
    let ground = layer("ground", &csv);
    let floor =
        |body: &str| folder(&tmx([8, 5], "", body)).open().scene.leftmost_floor(2).map(numbers);
    assert_eq!(floor(&ground), Some([2, 6, 2, 2]));
    let spikes = objects("", r#"<object type="spikes" x="2" y="7" width="2" height="1"/>"#);
    assert_eq!(floor(&(ground + &spikes)), Some([4, 6, 2, 2]));
    assert_eq!(floor(""), None);
}
