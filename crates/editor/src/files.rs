//! The files of a game's folder, as far as they have been fetched.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::syntax::quoted;
use project::{MemoryFiles, Origin, Project};

use crate::Result;

/// By their paths, which are parted by `/`. A folder can hold much that its game never reads, so a
/// file may be only listed, without its bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Files(BTreeMap<Arc<str>, Option<Arc<[u8]>>>);

impl Files {
    /// `None` for a file that is absent, or only listed.
    pub fn get(&self, path: &str) -> Option<&Arc<[u8]>> {
        self.0.get(path)?.as_ref()
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|path| &**path)
    }

    pub fn is_only_listed(&self, path: &str) -> bool {
        self.0.get(path).is_some_and(Option::is_none)
    }

    /// The file that a game means by this path, as it is really spelt.
    pub fn find(&self, written: &str) -> Result<String> {
        if self.0.contains_key(written) {
            return Ok(written.to_owned());
        }
        let names = self.paths().map(|path| (path, Vec::new())).collect();
        let found = Project::in_memory(names).find("", written);
        found.map_err(|_| format!("There is no file {}.", quoted(written)).into())
    }

    /// With `None`, the file is gone.
    pub fn set(&mut self, path: &str, bytes: Option<Arc<[u8]>>) {
        match bytes {
            Some(bytes) => self.0.insert(path.into(), Some(bytes)),
            None => self.0.remove(path),
        };
    }

    /// Notes that a file is there. One that has been fetched keeps its bytes.
    pub fn list(&mut self, path: &str) {
        self.0.entry(path.into()).or_default();
    }

    /// The paths at which the two have different bytes.
    pub fn differing<'f>(&'f self, other: &'f Self) -> impl Iterator<Item = &'f str> {
        let added = other.paths().filter(|path| !self.0.contains_key(*path));
        self.paths().chain(added).filter(|path| match (self.get(path), other.get(path)) {
            (Some(one), Some(two)) => !Arc::ptr_eq(one, two) && one != two,
            (one, two) => one.is_some() != two.is_some(),
        })
    }

    /// For the loader, to which a file that is only listed is empty.
    pub fn origin(&self, name: &str) -> Origin {
        let bytes = |path| self.get(path).map_or(Vec::new(), |bytes| bytes.to_vec());
        let files: MemoryFiles = self.paths().map(|path| (path, bytes(path))).collect();
        Origin::Memory { name: name.to_owned(), shown_as: String::new(), files }
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let entry = |(path, bytes): (P, B)| (path.as_ref().into(), Some(bytes.as_ref().into()));
        Self(files.into_iter().map(entry).collect())
    }
}
