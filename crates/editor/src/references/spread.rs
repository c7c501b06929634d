//! From what is being deleted to the uses of the names that it declares.

use std::collections::{BTreeMap, BTreeSet};

use content::keys::names::Namespace;
use content::syntax::Document;
use content::{Mention, MentionedIn};

use super::doomed::Doomed;
use super::{Declaration, Name, by_spot, choice_behind};
use crate::levels::locations_without_level;
use crate::places::paths_at;
use crate::tree::Tree;
use crate::{KeyPath, path};

/// Dooms the uses of each name that is declared in what is doomed, and so on. Where a name is also
/// declared elsewhere, only the uses go that the loader has `missed` it at.
pub(super) fn spread(
    doomed: &mut Doomed,
    tree: &Tree,
    all: &[Declaration],
    mentions: &[Mention],
    missed: &BTreeSet<KeyPath>,
    document: &Document,
) {
    let by_path: BTreeMap<&KeyPath, &Declaration> = all.iter().map(|it| (&it.path, it)).collect();
    let mut declarers = BTreeMap::<&Name, Vec<&KeyPath>>::new();
    all.iter().for_each(|it| declarers.entry(&it.name).or_default().push(&it.path));
    let mut spots = by_spot(mentions);
    spots.retain(|spot| spot[0].file == MentionedIn::MainFile);
    let paths = paths_at(document, &Vec::from_iter(spots.iter().map(|spot| spot[0].start)));
    let mut users = BTreeMap::<Name, Vec<_>>::new();
    for (spot, path) in spots.iter().zip(&paths) {
        spot.iter().for_each(|it| users.entry(Name::of(it)).or_default().push((*it, spot, path)));
    }
    while let Some(outer) = doomed.fresh.pop() {
        if outer == path!["levels", 0] {
            locations_without_level(tree).iter().for_each(|location| doomed.add_use(location));
        }
        let inside =
            by_path.range::<&KeyPath, _>(&outer..).take_while(|(it, _)| it.starts_with(&outer));
        for (_, Declaration { name, .. }) in inside {
            let lives_on = |name: &Name, doomed: &Doomed| {
                name.is_built_in()
                    || declarers.get(name).into_iter().flatten().any(|it| !doomed.covers(it))
            };
            // An image in a file of its own may have the animation too.
            let is_shared = name.namespace == Namespace::Animation || lives_on(name, doomed);
            for (mention, spot, path) in users.get(name).into_iter().flatten() {
                if let Some(choice) = choice_behind(mention, spot).filter(|_| !is_shared) {
                    declarers.get(&choice).into_iter().flatten().for_each(|it| doomed.add_use(it));
                    continue;
                }
                let is_a_group = matches!(name.namespace, Namespace::Object | Namespace::Tag);
                let has_members =
                    is_a_group && spot.iter().any(|it| lives_on(&Name::of(it), doomed));
                let is_broken = if is_shared { missed.contains(path) } else { !has_members };
                if is_broken {
                    doomed.add_use(path);
                }
            }
        }
    }
}
