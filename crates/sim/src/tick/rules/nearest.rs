//! The member of a group that is nearest to a thing.

use crate::game::GroupId;
use crate::spatial::nearest::{PointTree, rank};
use crate::tables::{Flags, NONE};
use crate::tick::WorldRef;
use crate::tick::shortcuts::Shortcut;

/// Building a tree costs about as much as looking through every thing this often.
const SEARCHES_WITHOUT_A_TREE: u32 = 4;

/// For each group, an index that is good until things next move.
#[derive(Default)]
pub(crate) struct NearestIndex(Vec<GroupIndex>);

#[derive(Default)]
struct GroupIndex {
    searches: u32,
    tree: PointTree,
    /// Those that have appeared, or been put somewhere, since the tree was built.
    strays: Vec<u32>,
}

impl NearestIndex {
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.0.iter_mut().for_each(|group| group.searches = 0);
    }

    /// A thing in these groups is somewhere new.
    pub(crate) fn note(&mut self, thing: u32, groups: &[GroupId]) {
        for group in groups {
            if let Some(index) = self.0.get_mut(group.index())
                && index.searches > SEARCHES_WITHOUT_A_TREE
            {
                index.strays.push(thing);
            }
        }
    }
}

impl WorldRef<'_> {
    /// `own` is its own nearest only if there is no other. Without it, player 1 stands in.
    pub(super) fn nearest(self, group: GroupId, own: u32, index: &mut NearestIndex) -> u32 {
        let centre = |thing: u32| self.bodies[thing as usize].area.centre();
        let origin = Some(own).filter(|own| *own != NONE).or_else(|| self.characters().next());
        let from = origin.map_or([0, 0], centre);
        let is_member =
            |thing: u32| !self.bodies[thing as usize].is(Flags::ABSENT) && self.is_in(thing, group);
        let ranked = |thing: u32| rank(from, centre(thing), thing);
        if index.0.len() <= group.index() {
            index.0.resize_with(group.index() + 1, GroupIndex::default);
        }
        let GroupIndex { searches, tree, strays } = &mut index.0[group.index()];
        *searches += u32::from(Shortcut::NearestTree.is_allowed());
        let nobody = (i64::MAX, NONE);
        let (_, other) = if *searches <= SEARCHES_WITHOUT_A_TREE {
            self.members(group).filter(|it| *it != own).map(ranked).fold(nobody, Ord::min)
        } else {
            if *searches == SEARCHES_WITHOUT_A_TREE + 1 || strays.len().pow(2) > self.bodies.len() {
                tree.fill(self.members(group).map(|thing| (thing, centre(thing))));
                strays.clear();
            }
            Shortcut::NearestTree.note_taken();
            let counts = |thing: u32| thing != own && is_member(thing);
            let loose = strays.iter().copied().filter(|it| counts(*it));
            let mut best = loose.map(ranked).fold(nobody, Ord::min);
            tree.search(from, &|thing| counts(thing) && !strays.contains(&thing), &mut best);
            best
        };
        if other == NONE && own != NONE && is_member(own) { own } else { other }
    }
}

#[cfg(test)]
mod tests {
    use crate::tick::shortcuts::Shortcut;
    use crate::tick::testing::assert_equal_to_plain_code;

    #[test]
    fn searching_the_tree_equals_trying_every_member() {
        assert_equal_to_plain_code(&[Shortcut::NearestTree]);
    }
}
