use broodling_stage::{Options, Paint, PanelKind, Rasteriser, Stage};
use creature::{Creature, Master, Rules};
use sim::{Inputs, Start};

use crate::{act, game, panel, written};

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
    assert_eq!((creatures_drawn(&stage), written(&stage.ui().hud[0])), (1, "Malix L1".into()));
    act(&mut stage, "+right 30 -right 200");
    assert_eq!((stage.ui().panel.unwrap().kind, creatures_drawn(&stage)), (PanelKind::Arena, 3));
    assert!(panel(&stage).starts_with("What will Malix do?|A wild level 1"), "{}", panel(&stage));
    assert!(panel(&stage).ends_with("|Attack|Catch=100% chance, 10 left|Run|(Switch)|Item"));

    let tick = stage.world().tick();
    act(&mut stage, "down enter 300");
    assert!(panel(&stage).contains("is caught!") && panel(&stage).ends_with("|Continue"));
    assert_eq!(stage.world().tick(), tick);
    act(&mut stage, "enter 5");
    assert_eq!((panel(&stage), stage.world().party(0).count()), (String::new(), 2));

    let haul = stage.take_haul().unwrap();
    assert_eq!((haul.master.collection.len(), haul.eggs), (2, 1));
    assert!(haul.story.iter().any(|line| line.ends_with("joins you.")));
    act(&mut stage, "5");
    assert_eq!(stage.take_haul(), None);
    assert!(stage.recording().contains("answer catch\n"));
}

#[test]
fn a_retry_keeps_the_catch_and_undoes_the_fainting() {
    let mut stage = with_malix(None);
    act(&mut stage, "+right 30 -right 30 down enter 30 enter +right 600 -right");
    assert!(panel(&stage).starts_with("Game over"), "{}", panel(&stage));
    assert!(!stage.take_haul().unwrap().master.can_fight());
    act(&mut stage, "enter 1");
    let haul = stage.take_haul().unwrap();
    assert_eq!((haul.master.collection.len(), haul.master.can_fight(), haul.eggs), (2, true, 0));
}

#[test]
fn a_replay_goes_through_a_fight_and_hands_over_nothing() {
    let mut stage = with_malix(Some("30 right\nanswer catch\n10 -"));
    act(&mut stage, "900");
    assert!(panel(&stage).starts_with("End of the replay"), "{}", panel(&stage));
    assert_eq!((stage.world().party(0).count(), stage.take_haul()), (2, None));
}
