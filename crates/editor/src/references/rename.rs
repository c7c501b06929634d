//! Giving something another name, along with every use of it.

use std::collections::BTreeSet;

use content::keys::names::Namespace;
use content::syntax::{Document, is_comment, normalise_name, quoted, symbol_of};
use content::{Mention, MentionedIn};
use serde::Deserialize;

use super::respell::respell;
use super::sameness::{has_same_cells, is_same_but_for_names};
use super::{Declaration, Name, Spelt, by_spot, cells, choice_behind};
use crate::tree::Tree;
use crate::{Draft, Edition, KeyPath, Refusal, Result, path};

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rename {
    /// That of what has the name.
    pub path: KeyPath,
    pub name: String,
}

/// Returns the path that it now has. It is refused unless the game plays just as it did.
pub fn rename(draft: &mut Draft, Rename { path, name }: Rename) -> Result<KeyPath> {
    let (before, document) = (draft.present_edition()?, draft.document()?);
    let tree = Tree::of(&document);
    let target = Declaration::at(&tree, &path).ok_or("That has no name of its own to change.")?;
    let is_symbol = target.name.namespace == Namespace::Legend;
    let new = if is_symbol { symbol_of(&name) } else { normalise_name(&name).into_owned() };
    if new == target.written {
        return Ok(target.path);
    }
    if let Some(reason) = target.why_fixed() {
        return Err(reason.into());
    }
    if new.is_empty() {
        return Err("A name can't be empty.".into());
    }
    draft.label = Some(format!("Rename {} to {}", quoted(&target.written), quoted(&new)));
    let spots = by_spot(&before.outline.mentions);
    let mut names = BTreeSet::new();
    if is_symbol {
        cells::rename(draft, &before, &target, &new)?;
    } else {
        let all = Declaration::all(draft, &document, &tree);
        names = bound_to(&target.name, &spots);
        check_new_name(&names, &all, &new)?;
        let declarations = all.iter().filter(|it| names.contains(&it.name));
        respell(draft, &tree, declarations, &spots, &names, &new)?;
        tell_of_others(draft, &target, &names, &all);
    }
    if let Err(objection) = check(draft, &before, &target, &new) {
        let mentions = before.outline.mentions.iter().filter(|it| names.contains(&Name::of(it)));
        if !keep_working_in_maps(draft, &before, &target, &new) {
            return Err(explain(objection, &target, &new, mentions.collect(), &document));
        }
    }
    Ok(match (target.spelt, target.path.split_last()) {
        (Spelt::Key, Some((_, parent))) => KeyPath(parent.to_vec()).join(new),
        _ => target.path,
    })
}

/// A name and all that must change with it, since one word stands for them both somewhere.
fn bound_to(name: &Name, spots: &[Vec<&Mention>]) -> BTreeSet<Name> {
    let mut pairs = BTreeSet::new();
    for mentions in spots {
        for mention in mentions {
            let own = Name::of(mention);
            let partner = choice_behind(mention, mentions).or_else(|| match mentions[..] {
                [object, tag] if tag.namespace == Namespace::Tag => Some(Name::of(object)),
                _ => None,
            });
            pairs.extend(partner.map(|partner| [own, partner]));
        }
    }
    let mut names = BTreeSet::from([name.clone()]);
    loop {
        let known = names.len();
        for pair in &pairs {
            if pair.iter().any(|it| names.contains(it)) {
                names.extend(pair.clone());
            }
        }
        // A state plays the animation that has its name.
        let states = names.iter().filter(|it| it.namespace == Namespace::State);
        let animations: Vec<_> =
            states.map(|state| Name::new(Namespace::Animation, "", &state.text)).collect();
        names.extend(animations.into_iter().filter(|it| !it.is_built_in()));
        if names.len() == known {
            return names;
        }
    }
}

fn check_new_name(names: &BTreeSet<Name>, all: &[Declaration], new: &str) -> Result<()> {
    let shown = quoted(new);
    if is_comment(new) {
        return Err("A name can't begin with \"_\" or \"$\", since those begin a note.".into());
    }
    for name in names {
        let own = all.iter().find(|it| it.name == *name);
        if let Some(reason) = own.and_then(Declaration::why_fixed) {
            return Err(reason.into());
        }
        let rivals: &[Namespace] = match name.namespace {
            Namespace::Object | Namespace::Tag => &[Namespace::Object, Namespace::Tag],
            // Two images can have animations of one name, and the loader refuses it within one.
            Namespace::Animation => &[],
            _ if name.is_built_in() => {
                return Err(format!("{} is built in.", quoted(&name.text)).into());
            }
            _ => std::slice::from_ref(&name.namespace),
        };
        for namespace in rivals {
            let (wanted, noun) = (Name::new(*namespace, &name.within, new), namespace.noun());
            if wanted.is_built_in() {
                return Err(format!("{shown} is the name of a built-in {noun}.").into());
            }
            if all.iter().any(|it| it.name == wanted) {
                return Err(format!("Another {noun} is already called {shown}.").into());
            }
        }
    }
    Ok(())
}

fn tell_of_others(
    draft: &mut Draft,
    target: &Declaration,
    names: &BTreeSet<Name>,
    all: &[Declaration],
) {
    let others = all.iter().filter(|it| names.contains(&it.name) && it.path != target.path);
    let nouns: BTreeSet<_> = others.map(|it| it.name.namespace.noun()).collect();
    if !nouns.is_empty() {
        let (nouns, old) = (Vec::from_iter(nouns).join(" and "), quoted(&target.written));
        draft.notify(format!(
            "Each {nouns} called {old} has the new name too, since they go together."
        ));
    }
}

/// The loader's first error, or `None` if the game loads but is another.
type Objection = Option<String>;

fn check(
    draft: &Draft,
    before: &Edition,
    target: &Declaration,
    new: &str,
) -> std::result::Result<(), Objection> {
    let is_same = |after: &Edition| match target.name.namespace {
        Namespace::Legend => has_same_cells(&before.game, &after.game),
        _ => is_same_but_for_names(&before.game, &after.game, &target.written, new),
    };
    match draft.read() {
        (_, Some(after)) if is_same(&after) => Ok(()),
        (reading, _) => {
            Err(reading.problems.into_iter().find(|it| it.is_error()).map(|it| it.message))
        }
    }
}

/// A map knows an object by its id, and can't be changed here. The legend can translate for it.
fn keep_working_in_maps(
    draft: &mut Draft,
    before: &Edition,
    target: &Declaration,
    new: &str,
) -> bool {
    let old = &*target.written;
    let works = target.name.namespace == Namespace::Object
        && draft.insert(&path!["legend", old], serde_json::json!(new)).is_ok()
        && check(draft, before, target, new).is_ok();
    if works {
        let (old, new) = (quoted(old), quoted(new));
        draft.notify(format!("A map calls it {old}, so the legend now says that {old} is {new}."));
    }
    works
}

fn explain(
    objection: Objection,
    target: &Declaration,
    new: &str,
    mentions: Vec<&Mention>,
    document: &Document,
) -> Refusal {
    let (old, shown) = (quoted(&target.written), quoted(new));
    let is_a_word = new.starts_with(char::is_alphabetic)
        && new.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let has_maps = || {
        let levels = crate::Cursor::root(document).get("levels").children();
        levels.iter().any(|(_, level)| level.get("map").given().is_some())
    };
    Refusal(match objection {
        _ if mentions.iter().any(|it| it.file == MentionedIn::Map) => format!(
            "A property in a Tiled or LDtk map names {old}, and the studio doesn't change those files. Take it out there first."
        ),
        _ if !is_a_word && mentions.iter().any(|it| it.part.is_some()) => format!(
            "{old} is used in an expression, which couldn't spell {shown}. Begin with a letter, and use only letters, digits and \"_\"."
        ),
        Some(error) => format!("With that name the game wouldn't load: {error}."),
        None => {
            let other_cause = match target.name.namespace {
                Namespace::State | Namespace::Animation => {
                    ", or a state plays an animation by the old one"
                }
                Namespace::Choice => ", or the choice is a number, which is its own value",
                Namespace::OwnVariable | Namespace::Legend | Namespace::Object if has_maps() => {
                    ", or a Tiled or LDtk map goes by the old one"
                }
                _ => "",
            };
            format!(
                "That would change how the game plays: the name {shown} already means something{other_cause}."
            )
        }
    })
}
