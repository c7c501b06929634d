//! The manual's pages, taken apart.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::desk::Desk;

#[derive(Default)]
pub(super) struct Page {
    pub(super) path: PathBuf,
    /// Its path from the root, such as `docs/guide/rules.md`.
    pub(super) name: String,
    /// The examples under each heading.
    pub(super) sections: Vec<Vec<Example>>,
    /// Commands in the prose that can't be typed as they stand, such as `broodling new DIR`.
    pub(super) mentions: Vec<String>,
    pub(super) links: Vec<String>,
    pub(super) anchors: Vec<String>,
}

/// A block of code, a whole command in the prose, or the recipe of a picture.
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) struct Example {
    pub(super) line: usize,
    pub(super) language: String,
    /// Where the reader is told to put it: the word after the language, if there is one.
    pub(super) place: String,
    pub(super) text: String,
}

/// The repository's own folder.
pub(super) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// Every file of the manual, pictures included.
pub(super) fn files() -> Vec<PathBuf> {
    let mut waiting = Vec::from(["README.md", "CHANGELOG.md", "docs"].map(|it| root().join(it)));
    let mut files = Vec::new();
    while let Some(path) = waiting.pop() {
        match path.is_dir() {
            true => waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path())),
            false => files.push(path),
        }
    }
    files
}

pub(super) fn pages() -> Vec<Page> {
    let paths = files().into_iter().filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| Page::parse(path.clone(), &fs::read_to_string(path).unwrap())).collect()
}

/// Each command, with its help.
pub(super) fn helps() -> Vec<(String, String)> {
    let desk = Desk::with(&[]);
    let overview = desk.run("--help").out;
    let listed = overview.split_once("Commands:\n").unwrap().1.lines();
    let commands =
        listed.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help");
    commands.map(|it| (it.to_owned(), desk.run(&format!("{it} --help")).out)).collect()
}

impl Page {
    pub(super) fn parse(path: PathBuf, markdown: &str) -> Self {
        let name = path.strip_prefix(root()).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let mut page = Self { path, name, sections: vec![Vec::new()], ..Self::default() };
        let (mut text, mut language) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            let mut add = |info: &str, text: &str| {
                let line = markdown[..span.start].matches('\n').count() + 1;
                let (language, place) = info.split_once(' ').unwrap_or((info, ""));
                let [language, place, text] = [language, place, text].map(str::to_owned);
                let example = Example { line, language, place, text };
                page.sections.last_mut().unwrap().push(example);
            };
            match event {
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => {
                    page.anchors.push(anchor(&text));
                    page.sections.push(Vec::new());
                }
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => add(&language, &text),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Html(html) => {
                    if let Some(recipe) = html.strip_prefix("<!-- picture: ") {
                        add("picture", recipe.trim_end().trim_end_matches(" -->"));
                    }
                }
                Event::Text(words) => text += &words,
                Event::Code(code) => {
                    text += &code;
                    match code.strip_prefix("broodling ") {
                        Some(words) if can_be_typed(words) => add("sh", &code),
                        Some(_) => page.mentions.push(code.into_string()),
                        None => {}
                    }
                }
                _ => {}
            }
        }
        page
    }

    /// The file and the anchor that a link on this page names, if there is such a file.
    pub(super) fn resolve<'a>(&self, link: &'a str) -> Option<(PathBuf, &'a str)> {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let file = if file.is_empty() { self.path.clone() } else { self.path.with_file_name(file) };
        Some((file.canonicalize().ok()?, anchor))
    }

    pub(super) fn is_in_the_guide(&self) -> bool {
        self.name.starts_with("docs/guide/")
    }

    pub(super) fn leads_to(&self, file: &Path) -> bool {
        self.links.iter().filter_map(|link| self.resolve(link)).any(|(target, _)| target == file)
    }
}

/// A command's name alone is a mention, and capitals and brackets stand for something else.
fn can_be_typed(words: &str) -> bool {
    words.contains(' ') && !words.contains(|letter: char| letter.is_uppercase() || letter == '[')
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}
