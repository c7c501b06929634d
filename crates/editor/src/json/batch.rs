//! Changes to many places at once, which read the file once instead of once for each.

use std::collections::BTreeMap;

use content::syntax::JsonType;
use serde_json::Value;

use super::container::Container;
use super::style::Style;
use crate::tree::Tree;
use crate::{Draft, KeyPath, Result, Step};

impl Draft {
    /// Gives each of some `{…}` a value under a key, which goes first if it is new. None of them may be inside another.
    pub fn set_first(&mut self, key: &str, values: Vec<(KeyPath, Value)>) -> Result<()> {
        let document = self.document()?;
        let (tree, style) = (Tree::of(&document), Style::of(&document));
        let (mut splices, mut unusual) = (Vec::new(), Vec::new());
        for (path, value) in values {
            let table = tree.at(&path);
            let node = table.node.filter(|it| it.kind() == JsonType::Map);
            match node.and_then(|node| Container::new(node, document.text())) {
                Some(container) if table.get(key).node.is_none() => {
                    splices.extend(container.insert(0, Some(key), &value.into(), &style, None));
                }
                _ if let Some(old) = table.get(key).node.filter(|_| node.is_some()) => {
                    splices.push(style.replace(old, None, &value.into()));
                }
                _ => unusual.push((path.join(key), value)),
            }
        }
        self.splice_main(splices)?;
        unusual.into_iter().try_for_each(|(path, value)| self.set(&path, value))
    }

    /// Adds items at the end of a list.
    pub fn push_all(&mut self, list: &KeyPath, mut items: Vec<Value>) -> Result<()> {
        let Some(last) = items.pop() else { return Ok(()) };
        let first_place = self.push(list, last)?;
        for (done, item) in items.iter().enumerate() {
            let (document, place) = (self.document()?, first_place + done);
            let node = Tree::of(&document).at(list).node;
            // A list on one line may have to be laid out anew. After that, nothing else moves.
            let node = node.filter(|it| it.kind() == JsonType::List && it.source().contains('\n'));
            if let Some(container) = node.and_then(|it| Container::new(it, document.text())) {
                let (style, place) = (Style::of(&document), container.len() - 1);
                let insertions = items[done..].iter().flat_map(|item| {
                    container.insert(place, None, &item.clone().into(), &style, list.last())
                });
                return self.splice_main(insertions.collect());
            }
            self.insert(&list.join(place), item.clone())?;
        }
        Ok(())
    }

    /// Removes keys and items by the paths that they have now. None may be inside another.
    pub fn remove_all(&mut self, paths: &[KeyPath]) -> Result<()> {
        // A lone item or a shorthand must be written out first. It has no neighbour to displace.
        let (document, mut left) = (self.document()?, Vec::new());
        let tree = Tree::of(&document);
        for path in paths {
            let Some((step, parent)) = path.split_last() else { continue };
            let kind = if matches!(step, Step::Index(_)) { JsonType::List } else { JsonType::Map };
            let (above, own) = (tree.at(parent), tree.at(path));
            let merges = [above, own].iter().any(|it| it.key.is_some_and(|key| key.merges));
            if above.node.is_some_and(|node| node.kind() == kind) && !merges {
                left.push((parent, path));
            } else {
                self.remove(path)?;
            }
        }
        let document = self.document()?;
        let (tree, mut by_parent) = (Tree::of(&document), BTreeMap::<_, Vec<_>>::new());
        for (parent, path) in left {
            by_parent.entry(parent).or_default().extend(tree.at(path).node);
        }
        let cuts = by_parent.into_iter().filter_map(|(parent, values)| {
            Some(Container::new(tree.at(parent).node?, document.text())?.remove_all(&values))
        });
        self.splice_main(cuts.flatten().collect())
    }
}
