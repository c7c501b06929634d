//! The one undo history. It holds changes to bytes, so undoing gives back the very same files.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::{Files, Gesture};

/// Past this many bytes, the oldest steps are forgotten.
const MOST_KEPT: usize = 256 << 20;

#[derive(Default)]
pub(crate) struct History {
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
    /// That of the last step, for as long as more can join it.
    gesture: Option<Gesture>,
    /// What could be redone before that step, in case it comes to nothing.
    displaced: Vec<Entry>,
}

struct Entry {
    label: String,
    changes: Vec<FileChange>,
}

/// The one stretch in which a file differs between two versions.
struct FileChange {
    path: String,
    start: usize,
    /// What is there before and after. `None` where there is no file.
    sides: [Option<Box<[u8]>>; 2],
}

impl History {
    /// Notes a step from `before` to `after`. It joins the last if that was the same gesture's.
    pub(crate) fn record(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        mut before: Files,
        after: &Files,
    ) {
        let mut label = label.to_owned();
        if gesture.is_some() && gesture == self.gesture {
            label = self.take_back(&mut before).unwrap_or(label);
        }
        let change = |path| FileChange::between(path, [before.get(path), after.get(path)]);
        let changes: Vec<_> = before.differing(after).map(change).collect();
        if changes.is_empty() {
            return;
        }
        self.done.push_back(Entry { label, changes });
        (self.gesture, self.displaced) = (gesture, std::mem::take(&mut self.undone));
        let mut kept: usize = self.done.iter().map(Entry::size).sum();
        while kept > MOST_KEPT && self.done.len() > 1 {
            kept -= self.done.pop_front().map_or(0, |oldest| oldest.size());
        }
    }

    /// Undoes the last step without a trace, if it is this gesture's.
    pub(crate) fn cancel(&mut self, gesture: Gesture, files: &mut Files) {
        if self.gesture == Some(gesture) {
            self.take_back(files);
        }
    }

    pub(crate) fn undo(&mut self, files: &mut Files) {
        self.gesture = None;
        self.undone.extend(self.done.pop_back().inspect(|entry| entry.apply(files, [1, 0])));
    }

    pub(crate) fn redo(&mut self, files: &mut Files) {
        self.gesture = None;
        self.done.extend(self.undone.pop().inspect(|entry| entry.apply(files, [0, 1])));
    }

    /// What the next undo and the next redo are called.
    pub(crate) fn labels(&self) -> [Option<&str>; 2] {
        [self.done.back(), self.undone.last()].map(|entry| Some(entry?.label.as_str()))
    }

    /// Returns the step's label.
    fn take_back(&mut self, files: &mut Files) -> Option<String> {
        let entry = self.done.pop_back()?;
        entry.apply(files, [1, 0]);
        (self.gesture, self.undone) = (None, std::mem::take(&mut self.displaced));
        Some(entry.label)
    }
}

impl Entry {
    fn apply(&self, files: &mut Files, [from, to]: [usize; 2]) {
        for FileChange { path, start, sides } in &self.changes {
            let now = files.get(path).map_or(&[][..], |bytes| bytes);
            let end = start + sides[from].as_ref().map_or(0, |old| old.len());
            let next = sides[to].as_ref().map(|new| [&now[..*start], new, &now[end..]].concat());
            files.set(path, next.map(Arc::from));
        }
    }

    fn size(&self) -> usize {
        self.changes
            .iter()
            .flat_map(|change| change.sides.iter().flatten())
            .map(|it| it.len())
            .sum()
    }
}

impl FileChange {
    fn between(path: &str, versions: [Option<&Arc<[u8]>>; 2]) -> Self {
        let [old, new] = versions.map(|version| version.map_or(&[][..], |bytes| bytes));
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        let tail = backwards.take_while(|(old, new)| old == new).count();
        let sides = versions.map(|it| it.map(|bytes| bytes[start..bytes.len() - tail].into()));
        Self { path: path.to_owned(), start, sides }
    }
}
