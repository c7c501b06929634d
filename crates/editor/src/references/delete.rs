//! Saying what uses something, and removing it along with those uses.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use content::keys::names::Namespace;
use content::syntax::Node;
use content::{Outline, Problem};
use serde::Serialize;
use sim::Game;

use super::doomed::Doomed;
use super::spread::spread;
use super::words::{capitalised, describe};
use super::{Declaration, Spelt, cells};
use crate::levels::write_ids;
use crate::places::paths_at;
use crate::tree::Tree;
use crate::{Draft, KeyPath, Result, Step, path};

/// What deleting something would do.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Uses {
    /// Such as `the object "bat"`.
    pub what: String,
    /// Only the game's changes to it go, and its uses stay.
    pub is_built_in: bool,
    /// What goes with it.
    pub uses: Vec<Use>,
    /// What must be changed first. If there are any, it can't be deleted.
    pub blockers: Vec<Use>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Use {
    pub words: String,
    pub path: KeyPath,
    /// How many others are just like it.
    pub more: usize,
}

pub fn uses(draft: &Draft, path: KeyPath) -> Result<Uses> {
    carry_out(&mut draft.scratch(), &path)
}

pub fn delete(draft: &mut Draft, path: KeyPath) -> Result<()> {
    let Uses { what, blockers, .. } = carry_out(draft, &path)?;
    draft.label = Some(format!("Delete {what}"));
    blockers.first().map_or(Ok(()), |first| {
        Err(format!("{} can't be deleted yet. {}", capitalised(&what), first.words).into())
    })
}

/// What the loader makes of the files, even where they have errors.
struct Survey {
    game: Option<Game>,
    outline: Outline,
    errors: Vec<Problem>,
}

impl Survey {
    fn of(draft: &Draft) -> Self {
        let (loaded, outline, _) = content::load_for_editing(&draft.files().origin(""));
        let errors = loaded.problems.into_iter().filter(Problem::is_error).collect();
        Self { game: loaded.game, outline, errors }
    }

    /// Where each error is. One in another file is put down to the game as a whole.
    fn error_paths(&self, draft: &Draft) -> Result<Vec<KeyPath>> {
        let main = draft.main_file()?;
        let offset = |it: &Problem| if it.file == main { it.range.start } else { 0 };
        Ok(paths_at(&*draft.document()?, &Vec::from_iter(self.errors.iter().map(offset))))
    }
}

fn carry_out(draft: &mut Draft, path: &KeyPath) -> Result<Uses> {
    let (before, document) = (Survey::of(draft), draft.document()?);
    let tree = Tree::of(&document);
    let target = Declaration::at(&tree, path);
    let path = target.as_ref().filter(|it| it.spelt != Spelt::Value).map_or(path, |it| &it.path);
    let what = describe(&tree, path);
    if path.is_empty() || tree.at(path).node.is_none() {
        return Err(format!("{} is built in, so it can't be deleted.", capitalised(&what)).into());
    }
    if path[..] == path!["levels", 0][..] && tree.count(&path[..1]) == 1 {
        return Err(
            "A game needs at least one level. Add another before you delete this one.".into()
        );
    }
    let is_built_in = target.as_ref().is_some_and(|it| it.name.is_built_in());
    let own = own_parts(&tree, path, is_built_in);
    let mut without = draft.scratch();
    without.remove_all(&own)?;
    let all = Declaration::all(draft, &document, &tree);
    let mut doomed = Doomed::new(&tree);
    own.iter().for_each(|part| _ = doomed.add(part));
    let bare = Survey::of(&without);
    let missed = bare.error_paths(&without)?.into_iter().collect();
    spread(&mut doomed, &tree, &all, &before.outline.mentions, &missed, &document);

    let going = doomed.outermost();
    let found = cells::emptied(draft, &tree, &doomed, [&before.outline, &bare.outline], path);
    let mut uses =
        placed(&before, &tree, &doomed, &found, target.as_ref().filter(|_| !is_built_in));
    let say = |path: &KeyPath| capitalised(&describe(&tree, path));
    uses.extend(listed(going.iter().filter(|it| !own.contains(it)).map(|it| (say(it), it))));
    let blockers = doomed.blockers.iter().filter(|it| !doomed.covers(it));
    let mut blockers = listed(blockers.map(|it| (format!("{} needs it.", say(it)), it)));
    if blockers.is_empty() {
        cells::replace(draft, found, None)?;
        keep_ids(draft, &tree, &doomed, &all)?;
        delete_level_files(draft, &tree, &doomed)?;
        draft.remove_all(&going)?;
        blockers = new_errors(draft, &before)?;
    }
    Ok(Uses { what, is_built_in, uses, blockers })
}

/// A built-in object that is changed and also placed stays where it is placed.
fn own_parts(tree: &Tree, path: &KeyPath, is_built_in: bool) -> Vec<KeyPath> {
    let keys = tree.at(path).children().into_iter().map(|(step, _)| step);
    let (placed, others): (Vec<_>, Vec<_>) = keys.partition(|it| *it == Step::from("locations"));
    if is_built_in && !placed.is_empty() && !others.is_empty() {
        return others.into_iter().map(|step| path.join(step)).collect();
    }
    vec![path.clone()]
}

/// How many of it each level has: as an object, in any way that one is placed, or else in cells.
fn placed(
    before: &Survey,
    tree: &Tree,
    doomed: &Doomed,
    found: &[cells::Found],
    target: Option<&Declaration>,
) -> Vec<Use> {
    let object =
        target.filter(|it| it.name.namespace == Namespace::Object && it.spelt == Spelt::Key);
    let counts: Vec<(usize, usize)> = match (&before.game, object) {
        (Some(game), Some(object)) => {
            let is_it = |it: &&sim::game::Placement| game[it.object].id == object.written;
            game.levels
                .iter()
                .map(|it| it.placements.iter().filter(is_it).count())
                .enumerate()
                .collect()
        }
        _ => found.iter().map(|(level, _, cells)| (*level, cells.len())).collect(),
    };
    let line = |(level, count): (usize, usize)| {
        let path = path!["levels", level];
        let level = describe(tree, &path);
        let words = match (object, count) {
            (Some(_), _) => format!("{count} placed in {level}"),
            (None, 1) => format!("1 cell in {level}"),
            (None, _) => format!("{count} cells in {level}"),
        };
        (count > 0 && !doomed.covers(&path)).then_some(Use { words, path, more: 0 })
    };
    counts.into_iter().filter_map(line).collect()
}

/// Those with the same words are one line.
fn listed<'p>(all: impl Iterator<Item = (String, &'p KeyPath)>) -> Vec<Use> {
    let (mut lines, mut places) = (Vec::<Use>::new(), HashMap::new());
    for (words, path) in all {
        let place = *places.entry(words.clone()).or_insert(lines.len());
        match lines.get_mut(place) {
            Some(line) => line.more += 1,
            None => lines.push(Use { words, path: path.clone(), more: 0 }),
        }
    }
    lines
}

/// What comes later in a list would otherwise take the number of what is removed.
fn keep_ids(draft: &mut Draft, tree: &Tree, doomed: &Doomed, all: &[Declaration]) -> Result<()> {
    let mut firsts = BTreeMap::new();
    for it in all.iter().filter(|it| doomed.covers(&it.path)) {
        if let (Spelt::Id(key), Some((Step::Index(place), list))) = (it.spelt, it.path.split_last())
        {
            firsts.entry(KeyPath(list.to_vec())).or_insert((key, *place));
        }
    }
    for (list, (key, first)) in firsts {
        let later = (first..tree.count(&list)).filter(|it| !doomed.covers(&list.join(*it)));
        write_ids(draft, &list, key, later)?;
    }
    Ok(())
}

fn delete_level_files(draft: &mut Draft, tree: &Tree, doomed: &Doomed) -> Result<()> {
    let levels = (0..tree.count(&path!["levels"])).map(|place| path!["levels", place]);
    let (going, staying): (Vec<_>, Vec<_>) = levels.partition(|level| doomed.covers(level));
    let file = |level: &KeyPath| {
        draft.files().find(tree.at(level).get("file").given().map(Node::name)?).ok()
    };
    let mut files: BTreeSet<String> = going.iter().filter_map(file).collect();
    if !files.is_empty() {
        staying.iter().filter_map(file).for_each(|shared| _ = files.remove(&shared));
    }
    files.iter().try_for_each(|file| draft.delete(file))
}

fn new_errors(draft: &Draft, before: &Survey) -> Result<Vec<Use>> {
    let (after, document) = (Survey::of(draft), draft.document()?);
    let tree = Tree::of(&document);
    let errors = after.errors.iter().zip(after.error_paths(draft)?);
    let new = errors.filter(|(it, _)| before.errors.iter().all(|old| old.message != it.message));
    let line = |(error, path): (&Problem, KeyPath)| {
        let words = format!("{} would go wrong: {}.", describe(&tree, &path), error.message);
        Use { words: capitalised(&words), path, more: 0 }
    };
    Ok(new.map(line).collect())
}
