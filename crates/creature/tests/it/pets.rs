use broodling_creature::{Looks, PoundPet, Rules, World};

fn bean(care_percent: u32, hunger: u32) -> PoundPet {
    let (name, looks) = ("Bean".into(), Looks(77));
    PoundPet { id: 1, name, looks, is_alive: true, age: 20, hunger, care_percent }
}

/// A game at the day's menu, whose only creature is this pet.
fn with_only(pet: PoundPet, rules: &Rules) -> World {
    let mut world = World::new(1, rules);
    world.answer("Ada", rules);
    world.answer("creature:1", rules);
    world.visit_pound(vec![pet], rules);
    world.answer("pet:1", rules).unwrap();
    while !world.is_day_menu() {
        world.answer("no", rules).unwrap();
    }
    world.master.collection.remove(0);
    world
}

#[test]
fn care_raises_a_pets_stats_and_hunger_halves_its_attack() {
    let rules = Rules::from_json(
        r#"{ "creature": { "attackRange": [8, 8], "defenseRange": [2, 2], "healthPool": [20, 20] } }"#,
    );
    let rules = rules.unwrap();
    let stats = |pet| {
        let it = with_only(pet, &rules).master.collection.remove(0);
        [it.reach(), it.defense_range, it.health_pool]
    };
    assert_eq!(stats(bean(0, 0)), [8, 2, 20]);
    assert_eq!(stats(bean(50, 5)), [10, 3, 25]);
    assert_eq!(stats(bean(100, 0)), [12, 3, 30]);
    assert_eq!(stats(bean(100, 6)), [6, 3, 30]);
}

#[test]
fn a_master_whose_last_creature_dies_chooses_another() {
    let rules = Rules::default();
    let mut world = with_only(bean(100, 0), &rules);
    world.hear_of(&[PoundPet { is_alive: false, ..bean(100, 20) }], &rules);
    assert!(world.has_begun() && world.ties().memorials[0].name == "Bean");
    world.answer("creature:2", &rules).unwrap();
    assert!(world.is_day_menu() && world.master.can_fight());
}
