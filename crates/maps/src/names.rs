//! Matching the names that authors give: whole, in any case, singular or plural.

use rustc_hash::FxHashMap;

/// Values by name.
#[derive(Debug, Clone)]
pub(crate) struct Names<T> {
    exact: FxHashMap<String, T>,
    folded: FxHashMap<String, T>,
}

impl<T: Copy> Names<T> {
    pub(crate) fn new<'a>(entries: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let mut names = Self { exact: FxHashMap::default(), folded: FxHashMap::default() };
        for (name, value) in entries {
            names.exact.entry(name.to_owned()).or_insert(value);
            if name.chars().any(char::is_alphanumeric) {
                names.folded.entry(fold(name)).or_insert(value);
            }
        }
        names
    }

    /// The value of the closest name that matches.
    pub(crate) fn get(&self, name: &str) -> Option<T> {
        let loosely = || forms(name).iter().find_map(|form| self.folded.get(form));
        self.exact.get(name).or_else(loosely).copied()
    }
}

fn fold(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase).collect()
}

/// The name, and what its plural or its singular could be.
pub(crate) fn forms(name: &str) -> Vec<String> {
    let name = fold(name);
    if name.is_empty() {
        return Vec::new();
    }
    let takes_es =
        |word: &str| ["s", "x", "z", "ch", "sh", "o"].iter().any(|it| word.ends_with(it));
    let others = [
        Some(format!("{name}s")),
        takes_es(&name).then(|| format!("{name}es")),
        name.strip_suffix('y').map(|stem| format!("{stem}ies")),
        name.strip_suffix('s').map(str::to_owned),
        name.strip_suffix("es").filter(|stem| takes_es(stem)).map(str::to_owned),
        name.strip_suffix("ies").map(|stem| format!("{stem}y")),
    ];
    [name].into_iter().chain(others.into_iter().flatten()).collect()
}

pub fn same_name(first: &str, second: &str) -> bool {
    first == second || forms(first).contains(&fold(second))
}

pub(crate) fn is_one_of(name: &str, choices: &[&str]) -> bool {
    forms(name).iter().any(|form| choices.contains(&form.as_str()))
}
