use broodling_creature::{Campaign, Looks, PoundPet, Rules};

fn bean(care_percent: u32, hunger: u32) -> PoundPet {
    let (name, looks) = ("Bean".into(), Looks(77));
    PoundPet { id: 1, name, looks, is_alive: true, age: 20, hunger, care_percent }
}

/// A game at the day's menu, whose only creature is this pet.
fn with_only(pet: PoundPet, rules: &Rules) -> Campaign {
    let mut campaign = Campaign::new(1, rules);
    campaign.answer("Ada", rules);
    campaign.answer("creature:1", rules);
    campaign.visit_pound(vec![pet], rules);
    campaign.answer("pet:1", rules).unwrap();
    while !campaign.is_day_menu() {
        campaign.answer("no", rules).unwrap();
    }
    campaign.master.collection.remove(0);
    campaign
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
    let mut campaign = with_only(bean(100, 0), &rules);
    campaign.hear_of(&[PoundPet { is_alive: false, ..bean(100, 20) }], &rules);
    assert!(campaign.has_begun() && campaign.links().memorials[0].name == "Bean");
    campaign.answer("creature:2", &rules).unwrap();
    assert!(campaign.is_day_menu() && campaign.master.can_fight());
}
