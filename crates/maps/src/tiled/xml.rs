//! Tiled's XML files: `.tmx`, `.tsx` and `.tx`.

use std::rc::Rc;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::Value;

use super::element::Element;
use crate::model::{Properties, color_value};
use crate::problem::{Error, MAX_DEPTH};
use crate::text_file::{CUT_SHORT, MapText};

pub(super) fn parse(source: &Rc<MapText>) -> Result<Element, Error> {
    // Old maps name a DTD, which is never fetched. None declares entities, which could multiply.
    if let Some(offset) = source.text.find("<!ENTITY") {
        return Err(source.error_at(offset, "XML entities are not read"));
    }
    if let Some(offset) = too_deep(&source.text) {
        return Err(source.error_at(offset, format!("nesting is past the limit of {MAX_DEPTH}")));
    }
    let text = source.text.trim_start();
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    match Document::parse_with_options(text, options) {
        Ok(document) => Ok(element(document.root_element(), source, source.offset_of(text))),
        Err(error) => Err(explain(&error, source)),
    }
}

/// Where elements first nest past the limit. This is found before parsing, which recurses.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0_usize, 0);
    loop {
        at += text[at..].find('<')?;
        let rest = &text[at..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", ">")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| rest.starts_with(start)) {
            at += start.len() + rest[start.len()..].find(end)?;
            continue;
        }
        let mut quote = None;
        let end = rest.bytes().position(|byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && byte == b'>'
        })?;
        if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !rest[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Some(at);
        }
        at += end;
    }
}

fn explain(error: &roxmltree::Error, source: &MapText) -> Error {
    let text = source.text.trim_end();
    let is_whole = ["</map>", "</tileset>", "</template>"].iter().any(|end| text.ends_with(end));
    let ended_early = matches!(
        error,
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream
    );
    let found = source.line_start(error.pos().row as usize) + error.pos().col as usize - 1;
    let is_at_end = text.rfind('<').is_some_and(|last_tag| found >= last_tag);
    let (offset, message) = if ended_early || (is_at_end && !is_whole) {
        (text.len(), CUT_SHORT.to_owned())
    } else {
        (found, format!("this is not well-formed XML: {}", text::printable(&error.to_string())))
    };
    let error = source.error_at(offset, message);
    match last_layer(&text[..text.floor_char_boundary(offset)]) {
        Some(layer) => error.within("layer", layer),
        None => error,
    }
}

/// The name of the last layer that begins in this start of a file.
fn last_layer(start: &str) -> Option<&str> {
    let tags = ["<layer ", "<objectgroup ", "<imagelayer ", "<group "];
    let last = tags.iter().filter_map(|tag| start.rfind(tag)).max()?;
    let (_, name) = start[last..].split('>').next()?.split_once(" name=\"")?;
    Some(name.split_once('"')?.0)
}

fn element(node: Node<'_, '_>, source: &Rc<MapText>, start: usize) -> Element {
    let mut result = Element::new(node.tag_name().name(), source, start + node.range().start);
    let attributes = node.attributes().map(|it| (it.name().to_owned(), it.value().to_owned()));
    result.attributes = attributes.collect();
    let holds_cells = matches!(result.tag.as_str(), "data" | "chunk");
    for child in node.children() {
        match child.tag_name().name() {
            "" if holds_cells && child.is_text() => result.text += child.text().unwrap_or_default(),
            "" => {}
            "tile" if holds_cells => {
                result.text.extend([child.attribute("gid").unwrap_or("0"), ","])
            }
            "properties" => {
                result.properties.extend(properties(child));
                let files = child.children().filter(|it| it.attribute("type") == Some("file"));
                let names = files.filter_map(|it| it.attribute("name"));
                result.file_properties.extend(names.map(str::to_owned));
            }
            _ => result.children.push(element(child, source, start)),
        }
    }
    result
}

fn properties(list: Node<'_, '_>) -> Properties {
    let named = |node: Node<'_, '_>| Some((node.attribute("name")?.to_owned(), value(node)));
    list.children().filter(|node| node.has_tag_name("property")).filter_map(named).collect()
}

fn value(property: Node<'_, '_>) -> Value {
    let text = property.attribute("value").or_else(|| property.text()).unwrap_or_default();
    let mut inner = property.children().filter(Node::is_element);
    match property.attribute("type") {
        Some("int" | "float" | "object" | "bool") => text.parse().unwrap_or_else(|_| text.into()),
        Some("color") => color_value(text),
        Some("class") => inner.next().map(properties).unwrap_or_default().into(),
        Some("list") => inner.map(value).collect(),
        _ => text.into(),
    }
}
