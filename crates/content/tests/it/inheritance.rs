//! `extends`, `"inherited"` and the built-in objects.

use sim::game::{Action, Facing, ObjectType};

use crate::support::{first_rule, fixed, game, num, object, refuses};

#[test]
fn each_key_given_replaces_the_parents_and_the_rest_are_kept() {
    let game = game(
        "objects: {child: {extends: 'parent', health: 5, lifetime: null}, parent: {type: 'enemy', name: 'Bat', health: 9, speed: 3, lifetime: 2, returns: 4}}",
    );
    let child = object(&game, "child");
    assert_eq!(
        (child.r#type, child.name.as_str(), child.health),
        (ObjectType::Enemy, "Bat", num(5))
    );
    assert_eq!((child.speed, child.lifetime, child.returns), (fixed(3), None, Some(num(4))));
    assert_eq!(object(&game, "parent").health, num(9));
}

#[test]
fn a_child_of_another_type_takes_that_types_defaults() {
    let game = game("objects: {it: {extends: 'walker', type: 'character'}}");
    let it = object(&game, "it");
    assert_eq!(
        (it.size.height, it.speed, it.facing, it.health),
        (num(14), fixed(120), Facing::Right, num(20))
    );
}

#[test]
fn locations_and_second_ids_are_not_inherited_but_tags_are() {
    let game = game(
        "objects: {parent: {id: 7, tags: 'kin', locations: {x: 1}}, child: {extends: 7}, \
         it: {onCollide: {action: 'win', with: [7, 'kin', 'parent']}}}",
    );
    let members = |place: usize| {
        game[first_rule(&game).with.groups[place]]
            .objects
            .iter()
            .map(|id| game[*id].id.as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [members(0), members(1), members(2)],
        [vec!["parent"], vec!["parent", "child"], vec!["parent"]]
    );
    assert!(game.levels[0].placements.iter().all(|placed| game[placed.object].id != "child"));
}

#[test]
fn inherited_stands_for_the_parents_rules_where_it_is_written() {
    let game = game(
        "objects: {it: {extends: 'walker', onCollide: ['win', 'Inherited', 'lose']}, other: {extends: 'walker', onCollide: 'win'}}",
    );
    let rules = &object(&game, "it").on_collide;
    assert_eq!(rules[1..3], object(&game, "walker").on_collide);
    let action = |place: usize| game[rules[place]].steps[0].action.get(&[]);
    assert_eq!((action(0), action(3), rules.len()), (&Action::Win, &Action::Lose, 4));
    assert_eq!(object(&game, "other").on_collide.len(), 1);
    refuses("objects: {coin: {onCollide: ['inherited', »'inherited']}}", "only once");
}

#[test]
fn an_object_with_a_built_ins_id_extends_it_and_its_children_see_the_change() {
    for own in ["{speed: 9}", "{speed: 9, extends: 'walker'}"] {
        let game = game(&format!("objects: {{it: {{extends: 'walker'}}, walker: {own}}}"));
        let it = object(&game, "it");
        assert_eq!((it.speed, it.health, it.on_collide.len()), (fixed(9), num(20), 2));
        assert_eq!(it.sprite, object(&game, "walker").sprite);
    }
}

#[test]
fn only_what_is_or_extends_hero_is_a_hero() {
    let game = game(
        "objects: {squire: {extends: 'knight'}, knight: {extends: 'hero'}, ally: {type: 'character'}}",
    );
    let heroes = ["hero", "squire", "knight", "ally"].map(|id| object(&game, id).is_hero);
    assert_eq!(heroes, [true, true, true, false]);
}

#[test]
fn a_cycle_is_one_error_that_names_it() {
    refuses("objects: {a: {extends: »'a'}}", "cycle: \"a\" → \"a\"");
    refuses(
        "objects: {c: {extends: 'a'}, a: {extends: »'b'}, b: {extends: 'a'}}",
        "\"a\" → \"b\" → \"a\"",
    );
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let links: String =
        (0..20_000).map(|link| format!("o{link}: {{extends: 'o{}'}},", link + 1)).collect();
    let game = game(&format!("objects: {{{links} o20000: {{health: 3}}}}"));
    assert_eq!(object(&game, "o0").health, num(3));
}

#[test]
fn built_in_art_keeps_its_own_size_until_the_box_is_changed() {
    let game = game(
        "objects: {gem: {extends: 'coin'}, big: {extends: 'coin', width: 30}, like: {image: 'builtin:key'}, wide: {extends: 'like', width: 30}, set: {imageSize: {width: 3}}}",
    );
    let has_own_size = |id| game[object(&game, id).sprite.unwrap()].size.is_some();
    assert_eq!(["gem", "big", "wide"].map(has_own_size), [true, false, false]);
    let height = |id| object(&game, id).image_size.map(|size| size.height);
    assert_eq!(["like", "wide"].map(height), [Some(num(10)), None]);
    let size = object(&game, "set").image_size.unwrap();
    assert_eq!((size.width, size.height), (num(3), num(16)));
}
