mod pictures;
mod story;

use broodling_arena::{
    ArenaScene, CreatureSprite, Drawing, OpenMenu, Pace, Quad, Surroundings, Texture, Viewport,
};
use creature::rules::{self, DayEventType};
use creature::{Creature, CreatureId, Fighters, Rules, Side, StoryEvent, StoryLine};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The scene's room in `tame`, in a window of 80 by 24.
const VIEW: Viewport = Viewport { width: 80, height: 24, covered_rows: 0, has_scenery: true };

thread_local! {
    static RULES: Rules = Rules::default();
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Its id is 1 on the home side, and 2 on the other.
fn fighter(side: Side, health: i64) -> Creature {
    let rolled = RULES.with(|rules| Creature::from_seed(&format!("{side:?}"), rules));
    Creature { id: CreatureId(side as u32 + 1), health, health_pool: 20, ..rolled }
}

/// A wild fight between two at full health, with no story playing.
fn fight(pace: Pace) -> ArenaScene {
    let mut scene = ArenaScene::new(Surroundings::default(), pace);
    let creatures = Side::BOTH.map(|side| Some(fighter(side, 20)));
    scene.show_fight(&[], Fighters { creatures, is_wild: true, ..Fighters::default() });
    scene
}

/// A line about a side's fighter, which leaves it with `health`.
fn about(side: Side, event: StoryEvent, health: i64) -> StoryLine {
    StoryLine { text: format!("{event:?}"), event, subject: Some((side, fighter(side, health))) }
}

fn hit(element: Option<&str>, damage: i64) -> StoryEvent {
    StoryEvent::Hit { element: element.map(String::from), damage }
}

fn drawn(scene: &ArenaScene) -> Drawing {
    RULES.with(|rules| scene.draw(VIEW, OpenMenu::NONE, rules))
}

/// Where and how a side's fighter is drawn, if it is.
fn sprite(drawing: &Drawing, side: Side) -> Option<(Quad, CreatureSprite)> {
    drawing.quads.iter().find_map(|quad| match quad.texture {
        Texture::Creature(sprite) if sprite.id.0 == side as u32 + 1 => Some((*quad, sprite)),
        _ => None,
    })
}

/// Any lines in any order, which is more than the rules would tell.
fn any_story() -> impl Strategy<Value = Vec<StoryLine>> {
    use StoryEvent::*;
    let mut events =
        vec![Plain, Refusal, Dawn, Night, Enter, Speak, Leave, Join, Faint, Mend, Gain];
    events.extend([Treasure, Won, Lost, Fled, Badge, Champion, Evolve { from_level: 1 }]);
    events.extend([hit(None, i64::MAX), hit(Some("fire"), 3), hit(Some("unknown"), 0)]);
    events.extend([true, false].map(|is_caught| Throw { is_caught }));
    events.extend([true, false].map(|is_wild| Fight { is_wild }));
    events.extend([DayEventType::Well, DayEventType::Wild, DayEventType::Nothing].map(DayEvent));
    let specials = [rules::Special::Poison, rules::Special::Stun, rules::Special::Shield];
    events.extend(specials.into_iter().chain([rules::Special::Drain]).map(Special));
    let line = (prop::sample::select(events), 0..3_usize, 0..=20_i64);
    let line = line.prop_map(|(event, side, health)| match Side::BOTH.get(side) {
        Some(side) => about(*side, event, health),
        None => StoryLine { text: "Something happens.".into(), event, subject: None },
    });
    prop::collection::vec(line, 0..8)
}
