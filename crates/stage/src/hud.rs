//! What is shown over the level during play.

use sim::game::{HudEntry, TextPart};
use sim::{Num, World};

use crate::run::PlayerQueries;
use crate::ui::{HudItem, Image, Images, Line, Span};
use crate::words::{health, lives, one_line};

/// A longer row is shown as one image and a number.
const LONGEST_ROW: i64 = 40;

pub(crate) fn hud(world: &World) -> Vec<HudItem> {
    let Some(entries) = &world.game().hud else {
        return usual_lines(world).into_iter().map(HudItem::from).collect();
    };
    let item = |entry: &HudEntry| {
        let (mut line, text) = (images(entry, world), one_line(&entry.text, world));
        if !line.is_empty() && !text.is_empty() {
            line.push(gap());
        }
        line.extend(text);
        HudItem { line, at: entry.at, colour: entry.colour, text_size: entry.text_size }
    };
    entries.iter().filter(|entry| is_shown(entry, world)).map(item).collect()
}

fn is_shown(entry: &HudEntry, world: &World) -> bool {
    // A text shows only while the boss or the player that it is about is there.
    let is_absent = |part: &TextPart| match *part {
        TextPart::Health(group) => world.group_health(group).0 <= Num::ZERO,
        TextPart::PlayerHealth(player) | TextPart::PlayerLives(player) => {
            !world.seats().contains(&player)
        }
        _ => false,
    };
    !entry.text.0.iter().any(is_absent)
        && entry.condition.as_ref().is_none_or(|condition| world.holds(condition))
}

fn images(entry: &HudEntry, world: &World) -> Line {
    let sized = |sprite| Image::of(sprite, world.game());
    let Some(image) = entry.image.map(sized) else { return Line::new() };
    let alone = Images { image, count: None, missing: 0, empty: entry.empty_image.map(sized) };
    // Half a heart is still a heart, as a bar is empty only when nothing is left.
    let rounded_up = |amount| {
        let millionths = world.amount(amount).millionths().max(0) as u64;
        millionths.div_ceil(Num::ONE.millionths() as u64) as i64
    };
    let Some(count) = entry.count.map(rounded_up) else { return vec![Span::Images(alone)] };
    let most = entry.out_of.map_or(count, rounded_up).max(count);
    if most > LONGEST_ROW {
        return vec![Span::Images(alone), Span::Text(format!("×{count}"))];
    }
    vec![Span::Images(Images { count: Some(count as u8), missing: (most - count) as u8, ..alone })]
}

fn usual_lines(world: &World) -> Vec<Line> {
    let players = world.seats().map(|player| {
        let mut line = vec![health(world, player), gap(), lives(world, player)];
        if world.player_count() > 1 {
            line.splice(..0, [Span::Player(player), gap()]);
        }
        line
    });
    let variables = &world.game().variables;
    let coins = variables.iter().position(|it| it.name == "coins" && it.setting.is_none());
    let coins = coins.map(|at| vec![Span::Coin, Span::Text(format!(" {}", world.variables()[at]))]);
    players.chain(coins).collect()
}

fn gap() -> Span {
    Span::Text(" ".to_owned())
}
