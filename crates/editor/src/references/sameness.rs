//! Whether a new name has left a game as it was.

use sim::Game;
use sim::game::{AnimationName, Effect, Text, TextPart};

/// `old` and `new` are the name that changed.
pub(super) fn is_same_but_for_names(before: &Game, after: &Game, old: &str, new: &str) -> bool {
    let alike = [old, new].map(AnimationName::new);
    animated_states(before) == animated_states(after)
        && nameless(before, &alike) == nameless(after, &alike)
}

/// For a character of a legend, which decides nothing else. Pictures are numbered as their
/// characters come up, so those can't be compared.
pub(super) fn has_same_cells(before: &Game, after: &Game) -> bool {
    let mut levels = before.levels.iter().zip(&after.levels);
    levels.all(|(one, other)| one.ground == other.ground && one.placements == other.placements)
}

/// For each object, whether its picture has an animation with the name of its state.
fn animated_states(game: &Game) -> Vec<bool> {
    let is_animated = |object: &sim::game::Object| {
        let name = AnimationName::new(&game[object.state?]);
        game[object.sprite?].animations.iter().find(|(it, _)| *it == name)
    };
    game.objects.iter().map(|object| is_animated(object).is_some()).collect()
}

/// Names are indices once a game is loaded, so these are only for show. Those of animations are
/// looked up during play, and so only the two that are `alike` are made one.
fn nameless(game: &Game, alike: &[AnimationName; 2]) -> Game {
    let mut game = game.clone();
    let played = game.effects.iter_mut().filter_map(|effect| match effect {
        Effect::Animate(name) => Some(name),
        _ => None,
    });
    let drawn = game.sprites.iter_mut().flat_map(|it| &mut it.animations).map(|(name, _)| name);
    played.chain(drawn).filter(|it| **it == alike[0]).for_each(|it| it.clone_from(&alike[1]));
    let mut names: Vec<&mut String> = Vec::new();
    for level in &mut game.levels {
        level.fingerprint = None;
        names.push(&mut level.id);
    }
    for dialog in &mut game.dialogs {
        names.push(&mut dialog.id);
        for response in &mut dialog.responses {
            // With no text of its own, it shows its id.
            if matches!(response.text.0[..], [TextPart::Plain(_)]) {
                response.text = Text::default();
            }
            names.push(&mut response.id);
        }
    }
    for variable in &mut game.variables {
        names.push(&mut variable.name);
        if let Some(setting) = &mut variable.setting {
            names.push(&mut setting.label);
            names.extend(setting.choices.iter_mut().map(|(word, _)| word));
        }
    }
    names.extend(game.objects.iter_mut().flat_map(|it| [&mut it.id, &mut it.name]));
    names.extend(game.rules.iter_mut().flat_map(|it| [&mut it.label, &mut it.name]));
    names.extend(game.buttons.iter_mut().flat_map(|it| [&mut it.name, &mut it.label]));
    names.extend(game.groups.iter_mut().map(|it| &mut it.name));
    names.extend(game.formulas.iter_mut().map(|it| &mut it.source));
    names.extend(game.states.iter_mut().chain(&mut game.own_variables));
    names.into_iter().for_each(String::clear);
    game
}
