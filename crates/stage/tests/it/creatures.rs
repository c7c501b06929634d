use broodling_stage::{Options, Paint, PanelKind, Rasteriser, Scheme, Stage};
use creature::{Creature, Master, Rules};
use sim::{Inputs, Start};

use crate::{act, game, panel, playing, written};

const MEADOW: &str = "{ creatures: true, creatureRules: { items: { ball: { amount: 100 } } },
    legend: { W: 'wild' }, levels: [{ rows: ['@ W     ^', '#########'] }],
    objects: { spikes: { onCollide: 'kill' }, wild: { type: 'item',
        onCollide: { do: [{ action: 'encounter', payload: 1 }, 'find_egg', 'remove'] } } } }";

fn with_malix(replay: Option<&str>) -> Stage {
    let rules = Rules::default();
    let mut master = Master::new("Ada", &rules);
    master.adopt(Creature { name: "Malix".into(), ..Creature::from_seed("Malix", &rules) });
    let start = Start { collection: Some(master), ..Start::default() };
    let replay = replay.map(|text| Inputs::parse(text).unwrap());
    Stage::new(game(MEADOW), Options { start, replay, skips_title: true, ..Options::default() })
}

fn creatures_drawn(stage: &Stage) -> usize {
    let list = stage.draw_list();
    assert_eq!(Rasteriser::default().render(stage.game(), &list, 80, 48).len(), 80 * 48 * 4);
    list.shapes.iter().filter(|shape| matches!(shape.paint, Paint::Creature { .. })).count()
}

#[test]
fn a_fight_is_shown_until_its_end_has_been_read_and_its_gains_are_handed_over_once() {
    let mut stage = with_malix(None);
    assert_eq!((creatures_drawn(&stage), written(&stage.ui().hud[0].line)), (1, "Malix L1".into()));
    act(&mut stage, "+right 30 -right 200");
    assert_eq!((stage.ui().panel.unwrap().kind, creatures_drawn(&stage)), (PanelKind::Arena, 2));
    assert!(panel(&stage).starts_with("What will Malix do?|A wild level 1"), "{}", panel(&stage));
    assert!(panel(&stage).ends_with("|Attack|Catch=100% chance, 10 left|Run|(Switch)|Item"));

    let tick = stage.world().tick();
    act(&mut stage, "down enter 300");
    assert!(panel(&stage).contains("is caught!") && panel(&stage).ends_with("|Continue"));
    assert_eq!(stage.world().tick(), tick);
    act(&mut stage, "enter 5");
    assert_eq!((panel(&stage), stage.world().party(0).count()), (String::new(), 2));

    let update = stage.take_changes().save.unwrap();
    assert_eq!((update.master.collection.len(), update.eggs), (2, 1));
    assert!(update.story.iter().any(|line| line.ends_with("joins you.")));
    act(&mut stage, "5");
    assert_eq!(stage.take_changes().save, None);
    assert!(stage.recording().contains("answer catch\n"));
}

#[test]
fn a_fight_that_follows_at_once_waits_until_the_first_ones_end_has_been_read() {
    let second = "{ action: 'encounter', payload: 7 }";
    let json = MEADOW.replace("onCollide: { do: [", &format!("onCollide: [{second}, {{ do: ["));
    let json = json.replace("'remove'] }", "'remove'] }]");
    let mut stage = playing(&json, Scheme::Held);
    act(&mut stage, "+right 30 -right 200 down down enter 300");
    assert!(
        panel(&stage).ends_with("|Continue") && !panel(&stage).contains("level 1"),
        "{}",
        panel(&stage)
    );
    act(&mut stage, "enter 200");
    assert!(
        panel(&stage).contains("|A wild level 1 ") && panel(&stage).contains("|Attack|"),
        "{}",
        panel(&stage)
    );

    let replay = Inputs::parse("30 right\nanswer run\nanswer run\n10 -").ok();
    let mut stage = Stage::new(game(&json), Options { replay, ..Options::default() });
    act(&mut stage, "1500");
    assert!(panel(&stage).starts_with("End of the replay"), "{}", panel(&stage));
}

#[test]
fn a_retry_keeps_the_catch_and_undoes_the_fainting() {
    let mut stage = with_malix(None);
    act(&mut stage, "+right 30 -right 30 down enter 30 enter +right 600 -right");
    assert!(panel(&stage).starts_with("Game over"), "{}", panel(&stage));
    assert!(!stage.take_changes().save.unwrap().master.can_fight());
    act(&mut stage, "enter 1");
    let update = stage.take_changes().save.unwrap();
    assert_eq!(
        (update.master.collection.len(), update.master.can_fight(), update.eggs),
        (2, true, 0)
    );
}

#[test]
fn a_replay_goes_through_a_fight_and_hands_over_nothing() {
    let mut stage = with_malix(Some("30 right\nanswer catch\n10 -"));
    act(&mut stage, "900");
    assert!(panel(&stage).starts_with("End of the replay"), "{}", panel(&stage));
    assert_eq!((stage.world().party(0).count(), stage.take_changes().save), (2, None));
}

#[test]
fn a_key_acts_at_once_and_a_new_answer_cuts_the_last_story_short() {
    let mut stage = with_malix(None);
    act(&mut stage, "+right 30 -right 20");
    assert!(!panel(&stage).contains("sends out"), "{}", panel(&stage));
    act(&mut stage, "down down enter");
    assert_eq!(panel(&stage), "|You run away.|Continue");
    act(&mut stage, "enter");
    assert!(stage.ui().panel.is_none() && !stage.draw_list().hides_level);
}

#[test]
fn a_hero_fights_in_its_own_picture_in_front_of_scenery_that_fills_any_view() {
    for view in ["width: 320, height: 192", "width: 100, height: 333", "width: 701, height: 150"] {
        let json = format!(
            "{{ view: {{ {view} }}, levels: [{{ rows: ['@  F', '####'], background: '#000' }}],
               triggers: [{{ when: {{ time: 0 }}, action: 'encounter' }}] }}"
        );
        let mut stage = playing(&json, Scheme::Held);
        act(&mut stage, "300");
        let list = stage.draw_list();
        let sprites = list.shapes.iter().filter(|it| matches!(it.paint, Paint::Sprite { .. }));
        assert_eq!((sprites.count(), creatures_drawn(&stage)), (1, 1));
        let black = |mut rasteriser: Rasteriser| {
            let pixels = rasteriser.render(stage.game(), &list, 97, 61).as_chunks().0;
            pixels.iter().filter(|pixel| **pixel == [0, 0, 0, 255]).count()
        };
        assert_eq!(black(Rasteriser::default()), 0, "{view}");
        assert!(black(Rasteriser::bare()) > 97 * 61 / 2, "{view}");
    }
}

#[test]
fn a_fights_coins_are_told_as_the_purses_and_only_with_a_save() {
    for (mut stage, has_save) in [(with_malix(None), true), (playing(MEADOW, Scheme::Held), false)]
    {
        act(&mut stage, "+right 30 -right 200");
        let items = stage.ui().panel.unwrap().items;
        stage.choose(items.iter().position(|item| written(&item.label) == "Catch").unwrap());
        act(&mut stage, "400");
        let (story, coins) = (panel(&stage), stage.world().collection().unwrap().coins);
        assert!(story.contains("joins you") && !story.contains("You earn"), "{story}");
        assert_eq!(story.contains(&format!("purse in tame now holds {coins} coins")), has_save);
    }
}
