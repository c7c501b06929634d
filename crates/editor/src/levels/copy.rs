//! Copying a level.

use content::MentionedIn;
use content::keys::names::Namespace;
use serde_json::json;

use super::add::{file_beside, fresh_id};
use super::order::{id_value, keep_meanings, locations_without_level};
use crate::places::paths_at;
use crate::tree::Tree;
use crate::{Draft, Edition, KeyPath, NewValue, Result, Step, path};

/// The copy comes next in the list, with all that is placed in the level, but joined to nothing.
pub fn copy_level(draft: &mut Draft, level: usize) -> Result<usize> {
    let (edition, document) = (draft.present_edition()?, draft.document()?);
    let (game, tree, place) = (&*edition.game, Tree::of(&document), level + 1);
    let original = &game[edition.level(level)?];
    let mut copies = (1..).map(|it| if it == 1 { "copy".to_owned() } else { format!("copy_{it}") });
    let unused = copies.find(|it| game.level_named(&format!("{}_{it}", original.id)).is_none());
    let id =
        fresh_id(game, level, |_| format!("{}_{}", original.id, unused.as_deref().unwrap_or("")));
    share_contents(draft, &edition, level, &id)?;
    keep_meanings(draft, game, place..game.levels.len())?;
    let (source, copy) = (tree.at(&path!["levels", level]), path!["levels", place]);
    draft.insert(
        &copy,
        NewValue::copy_of(source.node.ok_or("There is no such level.")?, document.text()),
    )?;
    draft.set_first("id", vec![(copy.clone(), id_value(&id))])?;
    draft.remove(&copy.join("exits"))?;
    if let Some(name) = &original.name {
        draft.set(&copy.join("name"), json!(format!("{name} copy")))?;
    }
    if let Some(file) = source.get("file").given() {
        let file = draft.files().find(file.name())?;
        let (new, bytes) = (file_beside(draft, &file, &id), draft.files().get(&file).cloned());
        draft.write(&new, &bytes.unwrap_or_default())?;
        draft.set(&copy.join("file"), json!(new))?;
    }
    draft.check_loads().map(|_| place)
}

/// Gives the level `id` a copy of each location in `level`, and a part in its triggers and dialogs.
fn share_contents(draft: &mut Draft, edition: &Edition, level: usize, id: &str) -> Result<()> {
    let document = draft.document()?;
    let (tree, old) = (Tree::of(&document), &edition.game.levels[level].id);
    let mentions = edition.outline.mentions.iter().filter(|it| {
        (it.namespace, &it.file) == (Namespace::Level, &MentionedIn::MainFile) && it.name == *old
    });
    let mut owners = if level == 0 { locations_without_level(&tree) } else { Vec::new() };
    for path in paths_at(&document, &Vec::from_iter(mentions.map(|it| it.start))) {
        if let [owner @ .., Step::Key(key), Step::Index(_)] = &path[..]
            && key == "level"
        {
            owners.push(KeyPath(owner.to_vec()));
        }
    }
    owners.sort();
    owners.dedup();
    let (locations, others): (Vec<_>, Vec<_>) = owners.into_iter().partition(|it| it.len() > 2);
    for owner in others {
        draft.push(&owner.join("level"), id_value(id))?;
    }
    for same_object in locations.chunk_by(|one, next| one[..3] == next[..3]) {
        let list = KeyPath(same_object[0][..3].to_vec());
        let nodes = same_object.iter().filter_map(|location| tree.at(location).node);
        // As one text, so that the file is read once for them all.
        let sources = nodes.filter_map(|node| match NewValue::copy_of(node, document.text()) {
            NewValue::Source(source) => Some(source),
            NewValue::Value(_) => None,
        });
        let first = draft.push(&list, NewValue::Source(Vec::from_iter(sources).join(",\n")))?;
        let copies = (first..first + same_object.len()).map(|it| (list.join(it), id_value(id)));
        draft.set_first("level", copies.collect())?;
    }
    Ok(())
}
