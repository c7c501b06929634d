use std::sync::Arc;

use broodling_sim::game::{Ability, Stat};
use broodling_sim::{Buttons, Command, Inputs, Num, Playback, Recorder, Start, World};
use creature::{Chance, Creature, Dice, Master, Rules};
use serde_json::json;

use crate::play::{Run, game};

const WILD: &str = "legend: { W: 'wild', e: 'egg' }, objects: {
    wild: { type: 'item', onCollide: { do: [{ action: 'encounter', payload: 1 }, 'remove'] } },
    egg: { type: 'item', onCollide: { do: ['find_egg', 'remove'] } } }";

fn creature(name: &str, health: i64) -> Creature {
    let stats = Creature {
        attack_range: 5,
        defense_range: 2,
        ..Creature::from_seed(name, &Rules::default())
    };
    Creature { name: name.into(), health_pool: 30, health, element: "spark".into(), ..stats }
}

fn master(creatures: &[Creature]) -> Master {
    let mut master = Master::new("Ada", &Rules::default());
    creatures.iter().for_each(|creature| master.adopt(creature.clone()));
    master
}

fn on_floor(keys: &str, row: &str) -> String {
    game(&format!("creatures: true, {keys}"), &[row, &"#".repeat(20)])
}

fn begin(game: &str, creatures: &[Creature]) -> Run {
    let collection = (!creatures.is_empty()).then(|| master(creatures));
    let game = Arc::new(content::from_json(game).unwrap());
    Run { world: World::new(game, &Start { collection, ..Start::default() }), trail: Vec::new() }
}

impl Run {
    fn attempt(&mut self, inputs: &str) -> Result<(), String> {
        let mut playback = Playback::new(Inputs::parse(&inputs.replace(';', "\n")).unwrap());
        playback.run(&mut self.world, None, |_| {}).map_err(|error| error.to_string())
    }

    fn then(mut self, inputs: &str) -> Self {
        self.attempt(inputs).unwrap();
        self
    }

    fn fight_on(mut self, answer: &str) -> Self {
        while self.world.prompt().is_some() {
            self = self.then(answer);
        }
        self
    }

    fn names(&self, player: usize) -> Vec<String> {
        let name =
            |it: broodling_sim::Thing| it.creature().map_or("-".into(), |it| it.name.clone());
        self.world.party(player).map(name).collect()
    }

    fn kept(&self, place: usize) -> &Creature {
        &self.world.collection().unwrap().collection[place]
    }
}

#[test]
fn the_collection_replaces_the_heroes_with_its_own_stats() {
    let team = [creature("Out", 0), creature("Malix", 9), creature("Fera", 30)];
    let run = begin(&on_floor("party: ['hero']", "@"), &team).then("5 -");
    assert_eq!(run.names(0), ["Malix", "Fera"]);
    let hero = run.hero();
    let figures =
        [hero.health(), hero.max_health(), hero.stat(Stat::Speed), hero.stat(Stat::JumpHeight)];
    assert_eq!(figures.map(|it| it.to_string()), ["45", "150", "132", "59.36"]);
    assert!(hero.can(Ability::Dash) && !hero.can(Ability::Shoot));
    assert_eq!(run.world.collection(), Some(&master(&team)));
}

#[test]
fn no_creature_is_slower_or_lower_than_the_hero() {
    for figure in [-5, 0, creature::LARGEST] {
        let odd = Creature { attack_range: figure, defense_range: figure, ..creature("Odd", 1) };
        let run = begin(&on_floor("", "@"), &[Creature { health_pool: figure.max(1), ..odd }])
            .then("5 -");
        assert!((120..=144).contains(&run.hero().stat(Stat::Speed).round()));
        assert!((56..=67).contains(&run.hero().stat(Stat::JumpHeight).round()));
        assert_eq!(run.kept(0).health, 1);
    }
}

#[test]
fn creatures_are_dealt_to_the_players_in_turn() {
    let game = on_floor("players: 2, party: 'hero'", "@");
    let run = begin(&game, &["A", "B", "C"].map(|name| creature(name, 5)));
    assert_eq!([run.names(0), run.names(1)], [vec!["A", "C"], vec!["B"]]);
    assert_eq!(begin(&game, &[creature("A", 5)]).names(1), ["-", "-"]);
}

#[test]
fn a_creature_that_is_lost_has_fainted_and_the_next_is_hurt_in_its_turn() {
    let run = begin(&on_floor("", "@ ^"), &[creature("Malix", 4), creature("Fera", 30)]);
    let run = run.then("15 right; 105 -; 40 right");
    assert_eq!(run.names(0), ["Fera"]);
    assert_eq!([run.kept(0).health, run.kept(1).health], [0, 25]);
    assert_eq!(run.world.collection_for_retry().unwrap().collection[0].health, 4);
}

#[test]
fn an_enemy_beaten_gives_experience_and_evolving_raises_health() {
    let ripe = Creature { experience: 99, ..creature("Malix", 30) };
    let level = game("creatures: true, objects: { walker: { speed: 0 } }", &["@", "", "E", "#"]);
    let run = begin(&level, &[ripe]).then("60 -");
    let malix = run.kept(0);
    assert_eq!((malix.level, malix.health), (2, malix.health_pool));
    assert!((100..=104).contains(&malix.experience) && malix.health_pool > 30);
    assert_eq!([run.hero().health(), run.hero().max_health()], [Num::whole(5 * malix.health); 2]);
}

#[test]
fn creatures_carry_over_and_a_restart_undoes_their_wounds() {
    for objects in ["", "hero: { player: 1, onDeath: 'restart_level' }"] {
        let levels = "[{ rows: ['@ ^ F', '#####'] }, { rows: ['@   ^', '#####'] }]";
        let game = format!("{{ creatures: true, levels: {levels}, objects: {{ {objects} }} }}");
        let run = begin(&game, &[creature("Malix", 8), creature("Fera", 30)]).then("32 right");
        assert_eq!((run.state("/level"), run.health("hero")), (json!("2"), 15));
        assert_eq!(run.names(0), ["Malix", "Fera"]);
        let run = run.then("35 right");
        assert_eq!(run.kept(0).health, if objects.is_empty() { 0 } else { 3 });
    }
}

#[test]
fn an_encounter_holds_the_world_until_the_fight_ends() {
    let run = begin(&on_floor(WILD, "@ W"), &[creature("Malix", 30)]).then("60 right");
    assert_eq!([run.state("/dialog"), run.state("/wild/level")], [json!("arena"), json!(1)]);
    assert!(run.world.tick() < 20);
    let mut run = run.then("answer attack");
    let refusal = run.attempt("answer ember").unwrap_err();
    assert!(refusal.ends_with("choose from: run, attack, catch, item"), "{refusal}");
    let run = run.then("answer run");
    assert!(run.world.prompt().is_none() && run.kept(0).health < 30);
    assert_eq!(run.health("hero"), 5 * run.kept(0).health);
}

#[test]
fn a_catch_joins_party_and_collection_even_without_a_save() {
    let rules = "creatureRules: { items: { ball: { amount: 100 } } }";
    let run = begin(&on_floor(&format!("{WILD}, {rules}"), "@ W e"), &[]).then("60 right");
    let wild = run.state("/wild/name");
    let run = run.then("answer catch; 60 right");
    assert_eq!(run.names(0), ["-", wild.as_str().unwrap()]);
    assert_eq!(run.state("/collection").as_array().unwrap().len(), 1);
    assert_eq!((run.world.collection().unwrap().count("ball"), run.world.eggs()), (9, 1));
}

#[test]
fn the_next_in_the_party_steps_in_and_losing_costs_them_all() {
    let giant = on_floor(&WILD.replace("payload: 1", "payload: 50"), "@ W");
    let run = begin(&giant, &[creature("Malix", 3), creature("Fera", 3)]);
    let run = run.then("1 switch; 60 right; answer attack");
    assert_eq!([run.kept(0).health, run.kept(1).health], [3, 0]);
    assert_eq!(run.fight_on("answer attack").state("/outcome"), "lost");
}

#[test]
fn a_revived_creature_rejoins_the_party() {
    let run = begin(&on_floor(WILD, "@ W"), &[creature("Malix", 30), creature("Out", 0)]);
    let run = run.then("60 right; answer item; answer item:revive; answer creature:2; answer run");
    assert_eq!(run.names(0), ["Malix", "Out"]);
}

#[test]
fn any_fight_replays_and_restores_exactly() {
    let game = on_floor(WILD, "@ W W W W W W");
    let team = [creature("Malix", 20), creature("Out", 0), creature("Fera", 7)];
    for seed in 0..40 {
        let team = &team[..seed % 4];
        let (mut dice, mut world) = (Chance::new(seed as u64), begin(&game, team).world);
        let (mut recorder, mut twin) =
            (Recorder::new(world.game(), &Start::default()), world.clone());
        for _ in 0..200 {
            let command = world.prompt().map_or_else(
                || {
                    Command::Tick(
                        [[broodling_sim::Button::Right].into_iter().collect::<Buttons>(); 8],
                    )
                },
                |prompt| {
                    let open = (0..).zip(prompt.choosable).filter(|(_, is_open)| *is_open);
                    let weight = |(place, _)| (place, if place == 0 { 1 } else { 8 });
                    Command::Answer(dice.weighted(open.map(weight)))
                },
            );
            recorder.push(&world, command);
            twin.restore(world.snapshot());
            world.step(command).unwrap();
            twin.step(command).unwrap();
            assert_eq!(twin.hash(), world.hash());
        }
        assert_eq!(
            begin(&game, team).then(&recorder.text()).world.state_json(),
            world.state_json()
        );
    }
}

/// The wild levels of the fights that come of standing on several things at once.
fn fights_at_once(rules: &[(&str, usize)]) -> Vec<i64> {
    let object = |(number, (rule, count)): (usize, &(&str, usize))| {
        let locations = vec!["{ x: 2, y: 4 }"; *count].join(", ");
        format!(
            "x{number}: {{ type: 'item', onCollide: {{ do: [{rule}] }}, locations: [{locations}] }}"
        )
    };
    let objects: Vec<String> = rules.iter().enumerate().map(object).collect();
    let mut run = begin(&on_floor(&format!("objects: {{ {} }}", objects.join(", ")), "@"), &[]);
    run.attempt("1 -").unwrap();
    let mut levels = Vec::new();
    while let Some(battle) = run.world.battle() {
        levels
            .push(battle.fighters.creatures[creature::Side::Away as usize].as_ref().unwrap().level);
        run.attempt("answer run").unwrap();
    }
    levels
}

#[test]
fn fights_that_are_set_off_together_take_turns() {
    let [grass, tall_grass] =
        [1, 2].map(|level| format!("{{ action: 'encounter', payload: {level} }}"));
    let guard = "{ action: 'encounter', payload: 5 }, 'remove'";
    assert_eq!(fights_at_once(&[(&grass, 1), (guard, 1), (&tall_grass, 1)]), [1, 5, 2]);
    assert_eq!(fights_at_once(&[(&grass, 3), (guard, 2)]), [1, 5, 5]);
    assert_eq!(fights_at_once(&[(guard, 50)]), [5; 8]);
}
