//! The files in the middle of an edit. `json/` adds the changes that go by a path of keys.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use content::syntax::{Document, quoted};
use encoding::TextFile;
use project::MAIN_FILE;

use crate::{Edition, Files, Reading, Result};

pub(crate) const NO_EDITION: &str = "The game has errors. Mend those first.";

/// A range of a file's text, in bytes of UTF-8, and what goes in its place.
pub type Splice = (Range<usize>, String);

pub struct Draft {
    name: String,
    files: Files,
    edition: Option<Rc<Edition>>,
    notices: Vec<String>,
    /// What the history calls this edit, where its call's own label says too little.
    pub(crate) label: Option<String>,
    texts: RefCell<HashMap<String, Rc<TextFile>>>,
    document: RefCell<Option<Rc<Document>>>,
}

impl Draft {
    pub(crate) fn new(name: &str, files: Files, edition: Option<Rc<Edition>>) -> Self {
        let (texts, document) = Default::default();
        Self {
            name: name.to_owned(),
            files,
            edition,
            notices: Vec::new(),
            label: None,
            texts,
            document,
        }
    }

    pub(crate) fn finish(self) -> (Files, Vec<String>) {
        (self.files, self.notices)
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The last good version from before this edit, which is older still while there are errors.
    pub fn edition(&self) -> Result<Rc<Edition>> {
        self.edition.clone().ok_or_else(|| NO_EDITION.into())
    }

    /// Reads the files as they now stand, for an edit that must know what it has made so far.
    pub fn read(&self) -> (Reading, Option<Edition>) {
        Reading::of(&self.files, &self.name, 0)
    }

    /// The game that the files now load as, for an edit that must not act on an earlier one.
    pub fn present_edition(&self) -> Result<Rc<Edition>> {
        let known =
            self.edition.clone().filter(|it| it.files.differing(&self.files).next().is_none());
        known.or_else(|| self.read().1.map(Rc::new)).ok_or_else(|| NO_EDITION.into())
    }

    /// Refuses an edit that has left the game with an error.
    pub fn check_loads(&self) -> Result<Edition> {
        let (Reading { problems, .. }, edition) = self.read();
        let error =
            problems.iter().find(|it| it.is_error()).map_or("a file is missing", |it| &it.message);
        edition.ok_or_else(|| format!("After that the game wouldn't load: {error}.").into())
    }

    /// A copy to try changes on, which are not kept.
    pub fn scratch(&self) -> Self {
        Self::new(&self.name, self.files.clone(), self.edition.clone())
    }

    /// The path of `game.json`, as it is really spelt.
    pub fn main_file(&self) -> Result<String> {
        self.files.find(MAIN_FILE)
    }

    /// The main file, parsed.
    pub fn document(&self) -> Result<Rc<Document>> {
        if let Some(document) = self.document.borrow().clone() {
            return Ok(document);
        }
        let path = self.main_file()?;
        let document = Document::parse(&path, self.text(&path)?.text().clone())
            .map_err(|it| format!("First mend line {} of {}: {}.", it.line, it.file, it.message))?;
        Ok(self.document.borrow_mut().insert(Rc::new(document)).clone())
    }

    pub fn text(&self, path: &str) -> Result<Rc<TextFile>> {
        if let Some(text) = self.texts.borrow().get(path) {
            return Ok(text.clone());
        }
        let bytes = self.files.get(path).ok_or_else(|| not_read(path))?;
        let text = TextFile::new(bytes.to_vec())
            .map_err(|error| format!("{} can't be read as text: {error}.", quoted(path)))?;
        Ok(self.texts.borrow_mut().entry(path.to_owned()).or_insert(Rc::new(text)).clone())
    }

    /// Changes a text file, in its own encoding and line ends. The ranges are all of the text as
    /// it is now, in any order. Insertions at one place go in as they are listed.
    pub fn splice(&mut self, path: &str, mut splices: Vec<Splice>) -> Result<()> {
        let file = self.text(path)?;
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let overlaps = splices.windows(2).any(|pair| pair[0].0.end > pair[1].0.start);
        if overlaps || splices.iter().any(|(range, _)| file.text().get(range.clone()).is_none()) {
            return Err(format!("That change doesn't fit the text of {}.", quoted(path)).into());
        }
        splices.retain(|(range, text)| file.text()[range.clone()] != *text);
        if splices.is_empty() {
            return Ok(());
        }
        let spliced = file.splice_all(splices.iter().map(|(range, text)| (range.clone(), &**text)));
        if spliced.became_utf8 {
            let name = quoted(path);
            self.notify(format!("{name} is now in UTF-8, since its encoding couldn't hold that."));
        }
        self.write(path, &spliced.bytes)
    }

    /// Makes a file, or replaces all of one.
    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.put(path, Some(bytes))
    }

    pub fn delete(&mut self, path: &str) -> Result<()> {
        self.put(path, None)
    }

    /// Tells the author something about this edit, if it is kept.
    pub fn notify(&mut self, sentence: String) {
        self.notices.push(sentence);
    }

    fn put(&mut self, path: &str, bytes: Option<&[u8]>) -> Result<()> {
        // Undo couldn't bring back what was never fetched.
        if self.files.is_only_listed(path) {
            return Err(not_read(path).into());
        }
        self.files.set(path, bytes.map(Into::into));
        self.texts.get_mut().remove(path);
        self.document.take();
        Ok(())
    }
}

fn not_read(path: &str) -> String {
    format!("The file {} has not been read.", quoted(path))
}
