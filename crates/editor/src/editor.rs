//! A game that is being edited.

use std::rc::Rc;
use std::sync::Arc;

use crate::history::History;
use crate::{Draft, Edition, Files, Reading, Result};

/// Edits that follow each other with the same number, as those of one stroke do, are one step.
pub type Gesture = u32;

/// The files are read again only when something asks, so that a stroke's edits stay cheap.
#[derive(Default)]
pub struct Editor {
    /// The folder's, which is the title of a game that gives none.
    name: String,
    files: Files,
    history: History,
    /// `None` once the files have changed.
    reading: Option<Reading>,
    edition: Option<Rc<Edition>>,
    notices: Vec<String>,
}

impl Editor {
    pub fn new(name: &str, files: Files) -> Self {
        Self { name: name.to_owned(), files, ..Self::default() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Makes an edit, as a step called `label`. One that fails changes nothing.
    pub fn edit<T>(
        &mut self,
        label: &str,
        gesture: Option<Gesture>,
        change: impl FnOnce(&mut Draft) -> Result<T>,
    ) -> Result<T> {
        // A stroke goes on with the edition that it began with.
        if gesture.is_none() {
            self.reading();
        }
        let mut draft = self.draft();
        let outcome = change(&mut draft)?;
        let label = draft.label.take().unwrap_or_else(|| label.to_owned());
        let (files, notices) = draft.finish();
        self.notices.extend(notices);
        self.change_files(|history, now| {
            let before = std::mem::replace(now, files);
            history.record(&label, gesture, before, now);
        });
        Ok(outcome)
    }

    /// The files as they stand, to look at or to try an edit on.
    pub fn draft(&self) -> Draft {
        Draft::new(&self.name, self.files.clone(), self.edition.clone())
    }

    pub fn undo(&mut self) {
        self.change_files(History::undo);
    }

    pub fn redo(&mut self) {
        self.change_files(History::redo);
    }

    /// Takes back what a gesture has done so far, as Escape does in the middle of a drag.
    pub fn cancel(&mut self, gesture: Gesture) {
        self.change_files(|history, files| history.cancel(gesture, files));
    }

    /// What the next undo and the next redo are called.
    pub fn step_labels(&self) -> [Option<&str>; 2] {
        self.history.labels()
    }

    /// Says which files the folder has. Those that were only listed, and are not among them, go.
    pub fn list(&mut self, paths: &[String]) {
        let listed = self.files.paths().filter(|path| self.files.is_only_listed(path));
        for path in listed.map(str::to_owned).collect::<Vec<_>>() {
            self.files.set(&path, None);
        }
        paths.iter().for_each(|path| self.files.list(path));
        self.reading = None;
    }

    /// Gives a file that was only listed its bytes, which is no step. Any other is left as it is.
    pub fn supply(&mut self, path: &str, bytes: Arc<[u8]>) {
        if self.files.is_only_listed(path) {
            self.files.set(path, Some(bytes));
            self.reading = None;
        }
    }

    /// Takes an earlier version for the last good one, if the files have never given any.
    pub fn recall(&mut self, earlier: &Files) {
        if self.edition.is_none() {
            self.edition = Reading::of(earlier, &self.name, 1).1.map(Rc::new);
        }
    }

    /// Reads the files, unless they are as they were last read.
    pub fn reading(&mut self) -> &Reading {
        self.reading.get_or_insert_with(|| {
            let number = self.edition.as_ref().map_or(1, |last| last.number + 1);
            let (reading, edition) = Reading::of(&self.files, &self.name, number);
            self.edition = edition.map(Rc::new).or(self.edition.take());
            reading
        })
    }

    /// The last version that was read with no error.
    pub fn edition(&self) -> Result<&Rc<Edition>> {
        self.edition.as_ref().ok_or_else(|| crate::draft::NO_EDITION.into())
    }

    /// What the author should be told of the edits since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn change_files(&mut self, change: impl FnOnce(&mut History, &mut Files)) {
        let before = self.files.clone();
        change(&mut self.history, &mut self.files);
        if before.differing(&self.files).next().is_some() {
            self.reading = None;
        }
    }
}
