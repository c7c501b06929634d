//! Which animation a thing plays.

use broodling_stage::{Paint, SUBPIXELS, Scheme, Shape, Stage};

use crate::{act, playing, position};

/// Each animation has two frames of a tenth of a second.
fn game(names: &[&str], hero: &str, more: &str) -> Stage {
    let animations: Vec<_> = names.iter().map(|it| format!("'{it}': [['k'], ['kk']]")).collect();
    let json = format!(
        "{{ palette: {{ k: 'black' }}, images: {{ it: {{ fps: 10, animations: {{ idle: ['k'], {} }} }} }},
           legend: {{ '~': {{ liquid: true }} }}, {more},
           objects: {{ hero: {{ image: 'it', {hero} }},
             walker: {{ image: 'it', action: 'idle', onTime: {{ every: 0.5, action: 'kill', target: 'self' }} }} }} }}",
        animations.join(", ")
    );
    playing(&json, Scheme::Held)
}

const FLAT: &str = "levels: [{ rows: [' @          ', '############'] }]";

/// Each figure that has the game's own image, as the name of its animation and its frame.
fn shown(stage: &Stage) -> String {
    let name = |shape: &Shape| {
        let Paint::Sprite { sprite, animation, frame, .. } = shape.paint else { return None };
        let named = &stage.game()[sprite].animations;
        let name = animation.checked_sub(1).map_or("idle", |at| named[usize::from(at)].0.as_str());
        let is_own = stage.game()[sprite].idle.frames[0].width == 1;
        is_own.then(|| format!("{name}{frame}"))
    };
    stage.draw_list().shapes.iter().filter_map(name).collect::<Vec<_>>().join(" ")
}

fn after<const N: usize>(stage: &mut Stage, scripts: [&str; N]) -> [String; N] {
    scripts.map(|script| {
        act(stage, script);
        shown(stage)
    })
}

#[test]
fn a_dash_and_an_attack_play_from_their_first_frames() {
    let hero = "actions: ['move', 'dash', 'shoot']";
    let mut stage = game(&["dash", "attack"], hero, FLAT);
    assert_eq!(after(&mut stage, ["5 c 1", "6", "30"]), ["dash0", "dash1", "idle0"]);
    assert_eq!(after(&mut stage, ["3 x 1", "6", "6"]), ["attack0", "attack1", "idle0"]);
}

#[test]
fn swimming_sliding_and_gliding_have_their_own_and_else_fall() {
    let cases = [
        ("swim", "[' @ ', '~~~', '~~~', '~~~', '~~~', '###']", "30"),
        ("slide", "[' @#', '  #', '  #', '  #', '  #', '###']", "+right 20"),
        ("glide", "[' @ ', '   ', '   ', '   ', '   ', '###']", "10 +space 10"),
    ];
    for (name, rows, script) in cases {
        let hero = "actions: ['move', 'jump', 'wall_slide', 'glide']";
        let level = format!("levels: [{{ rows: {rows} }}]");
        for (names, wanted) in
            [(&["fall", "swim", "slide", "glide"][..], name), (&["fall"], "fall")]
        {
            let [seen] = after(&mut game(names, hero, &level), [script]);
            assert_eq!(&seen[..seen.len() - 1], wanted);
        }
    }
}

#[test]
fn a_state_plays_its_own_name_and_animate_plays_over_it_once() {
    let hero = "states: { calm: { onButton: { button: 'down', state: 'Wind Up' } },
        'Wind Up': { onButton: { button: 'up', action: 'animate', payload: 'wave' } } }";
    let mut stage = game(&["wind_up", "wave"], hero, FLAT);
    let seen = after(&mut stage, ["3", "down 1", "6", "6", "up 1", "6", "6"]);
    assert_eq!(seen, ["idle0", "windup0", "windup1", "windup0", "wave0", "wave1", "windup0"]);
}

#[test]
fn what_dies_plays_its_death_once_after_it_has_left_the_world() {
    let mut stage = game(&["die"], "", "levels: [{ rows: [' @    E  ', '#########'] }]");
    act(&mut stage, "26");
    let place = stage.draw_list().shapes[0];
    assert_eq!(after(&mut stage, ["3", "6"]), ["die0 idle0", "die1 idle0"]);
    let left_behind = stage.draw_list().shapes[0];
    assert_eq!(
        (stage.world().things().count(), left_behind.x, left_behind.y),
        (1, place.x, place.y)
    );
    assert_eq!(after(&mut stage, ["6"]), ["idle0"]);
}

#[test]
fn a_lone_players_death_is_shown_where_it_was_before_the_view_goes_back() {
    for respawn in ["checkpoint", "restart"] {
        let (air, floor) = (" ".repeat(70), "#".repeat(72));
        let more = format!(
            "lives: 'endless', respawn: '{respawn}', levels: [{{ rows: [' @{air}', '{floor}'] }}]"
        );
        let hero =
            "onButton: [{ button: 'up', action: 'teleport', target: 'self', payload: { x: 900 } },
            { button: 'down', action: 'kill', target: 'self' }]";
        let mut stage = game(&["die"], hero, &more);
        act(&mut stage, "up 30 down 1");
        let tick = stage.world().tick();
        assert_eq!(after(&mut stage, ["0", "8"]), ["die0", "die1"]);
        let list = stage.draw_list();
        assert!(list.camera[0] > 600 * SUBPIXELS && list.shade == 0 && position(&stage, 0).0 < 40);
        assert_eq!((after(&mut stage, ["4"]), stage.world().tick()), (["idle0".into()], tick));
        assert_eq!(stage.draw_list().camera[0], 0);
    }
}

#[test]
fn built_in_art_keeps_its_own_size_through_set_image_and_from() {
    let size = |keys: &str| {
        let json = format!(
            "{{ objects: {{ it: {{ type: 'item', {keys} }} }}, legend: {{ I: 'it' }},
               levels: [{{ rows: ['@  I', '####'] }}] }}"
        );
        let Shape { width, height, .. } = playing(&json, Scheme::Held).draw_list().shapes[0];
        [width, height].map(|side| side / SUBPIXELS)
    };
    let tree = size("image: 'builtin:tree'");
    let change = "image: 'builtin:key', onStart: { action: 'set_image', payload: 'builtin:tree' }";
    for keys in [change, "image: { from: 'builtin:tree' }"] {
        assert_eq!(size(keys), tree);
        assert_eq!(size(&format!("{keys}, width: 5, height: 6")), [5, 6]);
    }
    assert!(tree != size("image: 'builtin:key'") && tree != size("image: 'red'"));
}

#[test]
fn a_turned_picture_stands_on_the_side_that_it_points_away_from() {
    let cases = [("up", [16, 24]), ("down", [16, 16]), ("left", [24, 18]), ("right", [16, 18])];
    for (points, corner) in cases {
        let json = format!(
            "{{ objects: {{ low: {{ type: 'item', width: 12, height: 3, imageSize: [16, 8] }},
                           it: {{ extends: 'low', points: '{points}' }} }},
               legend: {{ I: 'it' }}, levels: [{{ rows: ['    ', ' I @', '####'] }}] }}"
        );
        let list = broodling_stage::level_of(playing(&json, Scheme::Held).world());
        assert_eq!(
            [list.shapes[0].x, list.shapes[0].y].map(|it| it / SUBPIXELS),
            corner,
            "{points}"
        );
    }
}
