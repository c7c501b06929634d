//! Every value has a default but `levels`.

use sim::game::{Ability, Behaviour, CameraMode, Collidable, Facing, ObjectType, Pick, Size, Tile};

use crate::support::{fixed, game, num, object, tiles};

fn size(width: i32, height: i32) -> Size {
    Size { width: num(width), height: num(height) }
}

#[test]
fn the_top_level_has_its_defaults() {
    let game = game("");
    assert_eq!((game.players, game.switching, game.tile_size), (1, true, 16));
    assert_eq!((game.title.as_str(), game.view), ("game", size(320, 192)));
    assert!(game.party.is_empty() && game.controls.is_empty() && game.triggers.is_empty());
    assert_eq!((&game.hud, &game.ending), (&None, &None));
    assert_eq!((game.variables[0].name.as_str(), game.variables[0].start), ("coins", num(0)));
    let level = &game.levels[0];
    assert_eq!((level.id.as_str(), level.gravity, level.max_fall), ("1", fixed(900), fixed(480)));
    assert_eq!(game[level.camera].mode, Pick::Fixed(CameraMode::Follow));
    assert_eq!((game[level.camera].speed, game[level.camera].x), (fixed(40), fixed(0)));
    assert!(!level.scenery.backdrops.is_empty() && level.music.is_none());
}

#[test]
fn each_type_has_its_defaults() {
    use Collidable::{No, Yes};
    use Facing::{Left, Right};
    for (name, expected) in [
        ("character", (size(12, 14), No, 1, 120, Right)),
        ("enemy", (size(12, 12), No, 1, 40, Left)),
        ("obstacle", (size(16, 16), Yes, 0, 40, Left)),
        ("platform", (size(16, 16), Yes, 0, 40, Left)),
        ("item", (size(8, 8), No, 0, 40, Left)),
        ("projectile", (size(4, 4), No, 0, 240, Left)),
        ("hitbox", (size(16, 16), No, 0, 40, Left)),
        ("decoration", (size(16, 16), No, 0, 40, Left)),
    ] {
        let game = game(&format!("objects: {{it: {{type: '{name}'}}}}"));
        let it = object(&game, "it");
        let (size, collidable, gravity, speed, facing) = expected;
        assert_eq!((it.size, it.collidable, it.facing), (size, collidable, facing), "{name}");
        assert_eq!((it.gravity, it.speed), (fixed(gravity), fixed(speed)), "{name}");
        assert_eq!(it.sprite.is_none(), name == "hitbox");
    }
}

#[test]
fn an_empty_object_is_a_decoration_with_every_default() {
    let game = game("objects: {it: {}}");
    let it = object(&game, "it");
    assert_eq!((it.r#type, it.name.as_str(), it.image_size), (ObjectType::Decoration, "it", None));
    assert_eq!((it.health, it.mercy, it.jump_height), (num(100), num(0), fixed(56)));
    assert_eq!((it.feel.coyote_time, it.feel.jump_buffer), (num(0.1), num(0.1)));
    assert_eq!(it.feel.corner_correction, num(4));
    assert_eq!(it.abilities, [Ability::Move, Ability::Jump, Ability::Climb]);
    assert_eq!((game[it.weapon.object].id.as_str(), it.weapon.every), ("shot", num(0.3)));
    assert!(game[it.conduct].is_empty() && !it.asleep);
    assert_eq!((it.lifetime, it.returns), (None, None));
}

#[test]
fn behaviours_have_their_defaults() {
    let game = game(
        "objects: {it: {action: ['idle', 'patrol', 'chase', 'flee', 'hop', 'shooter', 'drop']}}",
    );
    let shot = Pick::Fixed(object(&game, "it").weapon.object);
    let expected = [
        Behaviour::Patrol { turn_at_ledges: fixed(1), speed: None },
        Behaviour::Chase { range: fixed(96), speed: None },
        Behaviour::Flee { range: fixed(96), speed: None },
        Behaviour::Hop { every: fixed(1) },
        Behaviour::Shooter { object: shot, every: fixed(2), aim: Default::default() },
        Behaviour::Drop,
    ];
    assert_eq!(game[object(&game, "it").conduct], expected);
}

#[test]
fn defaults_scale_with_the_tile_size_but_given_figures_and_times_do_not() {
    let game = game("tileSize: 32, objects: {it: {width: 10, speed: 7, action: 'chase'}}");
    let (hero, it, level) = (object(&game, "hero"), object(&game, "it"), &game.levels[0]);
    assert_eq!(
        (game.view, level.gravity, level.max_fall),
        (size(640, 384), fixed(1800), fixed(960))
    );
    assert_eq!((hero.size, hero.speed, hero.jump_height), (size(24, 28), fixed(240), fixed(112)));
    assert_eq!((hero.gravity, hero.feel.coyote_time), (fixed(1), num(0.1)));
    assert_eq!((hero.feel.corner_correction, game[level.camera].speed), (num(8), fixed(80)));
    assert_eq!(
        (object(&game, "spikes").size, object(&game, "goal").size),
        (size(32, 16), size(32, 32))
    );
    assert_eq!(object(&game, "walker").health, num(20));
    assert_eq!((it.size, it.speed), (size(10, 32), fixed(7)));
    assert_eq!(game[it.conduct], [Behaviour::Chase { range: fixed(192), speed: None }]);
    assert_eq!(game[hero.sprite.unwrap()].size, Some(size(32, 32)));
}

#[test]
fn the_default_legend_stands_objects_on_the_bottom_centre_of_their_cells() {
    use Tile::{Empty, Ladder, OneWay, SlopeDown, SlopeUp, Solid};
    let game = game(r"levels: [{rows: ['@Eo^F', ' .-#=H/\\']}]");
    let level = &game.levels[0];
    assert_eq!(tiles(&game, 0)[..8], [Empty; 8]);
    assert_eq!(
        tiles(&game, 0)[8..],
        [Empty, Empty, Empty, Solid, OneWay, Ladder, SlopeUp, SlopeDown]
    );
    let placed: Vec<_> = level
        .placements
        .iter()
        .map(|at| (game[at.object].id.as_str(), at.x.round(), at.y.round()))
        .collect();
    assert_eq!(
        placed,
        [("hero", 2, 2), ("walker", 18, 4), ("coin", 36, 8), ("spikes", 48, 8), ("goal", 64, 0)]
    );
}
