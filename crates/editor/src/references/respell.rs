//! Writing a new name wherever an old one is declared or used.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use content::keys::names::{Namespace, SETTING_PREFIX};
use content::syntax::{Document, JsonType, Node};
use content::{Mention, MentionedIn};

use super::{Declaration, Name, Spelt, choice_behind};
use crate::tree::Tree;
use crate::{Draft, Result, Splice, respelt};

/// For each key or value, by its start, the stretches of its text to replace. `None` is all of it.
type Respellings = BTreeMap<usize, BTreeMap<Option<(usize, usize)>, String>>;

pub(super) fn respell<'a>(
    draft: &mut Draft,
    tree: &Tree,
    declarations: impl Iterator<Item = &'a Declaration>,
    spots: &[Vec<&Mention>],
    names: &BTreeSet<Name>,
    new: &str,
) -> Result<()> {
    let (mut files, mut unwritten) = (BTreeMap::<MentionedIn, Respellings>::new(), None);
    let mut add = |file: &MentionedIn, start, part: Option<Range<usize>>, text: String| {
        let parts = files.entry(file.clone()).or_default().entry(start).or_default();
        parts.insert(part.map(|part| (part.start, part.end)), text);
    };
    for Declaration { path, spelt, .. } in declarations {
        let node = match spelt {
            Spelt::Key => tree.at(path).name,
            Spelt::Value => tree.at(path).node,
            Spelt::Id(key) => tree.at(path).get(*key).given(),
        };
        match (node, spelt) {
            (Some(node), _) => add(&MentionedIn::MainFile, node.range().start, None, new.into()),
            (None, Spelt::Id(key)) => unwritten = Some((*key, path.clone())),
            (None, _) => {}
        }
    }
    for mentions in spots {
        for it in mentions.iter().filter(|it| names.contains(&Name::of(it))) {
            let prefix = if it.namespace == Namespace::Setting { SETTING_PREFIX } else { "" };
            if choice_behind(it, mentions).is_none() {
                add(&it.file, it.start, it.part.clone(), format!("{prefix}{new}"));
            }
        }
    }
    for (file, respellings) in files {
        let file = match file {
            MentionedIn::MainFile => draft.main_file()?,
            MentionedIn::File(path) => path,
            MentionedIn::Map => continue,
        };
        let document = Document::parse(&file, draft.text(&file)?.text().clone());
        let (document, mut splices) = (document.map_err(|it| it.message)?, Vec::new());
        let quotes = first_text(document.root());
        gather(document.root(), false, (&respellings, quotes), &mut splices);
        draft.splice(&file, splices)?;
    }
    unwritten.map_or(Ok(()), |(key, path)| draft.set_first(key, vec![(path, new.into())]))
}

fn first_text(node: Node) -> Option<Node> {
    match node.kind() {
        JsonType::List => node.items().find_map(first_text),
        JsonType::Map => node.members().find_map(|(_, value)| first_text(value)),
        kind => (kind == JsonType::Text).then_some(node),
    }
}

/// A number that becomes a text takes the quotes of `model`.
fn gather(node: Node, is_key: bool, job: (&Respellings, Option<Node>), splices: &mut Vec<Splice>) {
    let (respellings, model) = job;
    let Some((_, parts)) = respellings.range(node.range()).next() else { return };
    match node.kind() {
        JsonType::List => node.items().for_each(|it| gather(it, false, job, splices)),
        JsonType::Map => node.members().for_each(|(key, value)| {
            gather(key, true, job, splices);
            gather(value, false, job, splices);
        }),
        _ => {
            let mut text = node.name().to_owned();
            for (part, new) in parts.iter().rev() {
                let (start, end) = part.unwrap_or((0, text.len()));
                text.replace_range(start..end, new);
            }
            let like = model.filter(|_| node.kind() == JsonType::Number).unwrap_or(node);
            splices.push((node.range(), respelt(like, &text, is_key)));
        }
    }
}
