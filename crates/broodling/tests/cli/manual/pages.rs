//! The manual's pages, taken apart.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::desk::Desk;

#[derive(Default)]
pub(super) struct Page {
    pub(super) path: PathBuf,
    pub(super) name: String,
    /// The examples under each heading.
    pub(super) sections: Vec<Vec<Example>>,
    /// Commands in the prose that can't be typed as they stand, such as `broodling new DIR`.
    pub(super) mentions: Vec<String>,
    pub(super) links: Vec<String>,
    pub(super) anchors: Vec<String>,
}

/// A block of code, or a whole command in the prose.
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) struct Example {
    pub(super) line: usize,
    pub(super) language: String,
    pub(super) text: String,
}

/// The README comes first.
pub(super) fn pages() -> Vec<Page> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap();
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let paths = std::iter::once(root.join("README.md")).chain(docs);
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
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let mut page = Self { path, name, sections: vec![Vec::new()], ..Self::default() };
        let (mut text, mut language) = (String::new(), String::new());
        for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            let mut add = |language: &str, text: &str| {
                let line = markdown[..span.start].matches('\n').count() + 1;
                let example = Example { line, language: language.into(), text: text.into() };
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
