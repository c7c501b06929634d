//! The tree that both of Tiled's formats are read into. It has the shape of the XML one.

use std::rc::Rc;

use crate::files::Loader;
use crate::geometry::Point;
use crate::model::{Color, Properties, parse_color};
use crate::problem::{Error, MAX_SIDE, quoted};
use crate::text_file::MapText;

#[derive(Debug)]
pub(super) struct Element {
    pub(super) tag: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    pub(super) properties: Properties,
    /// The names of those properties whose type is `file`.
    pub(super) file_properties: Vec<String>,
    pub(super) source: Rc<MapText>,
    pub(super) offset: usize,
}

impl Element {
    pub(super) fn new(tag: &str, source: &Rc<MapText>, offset: usize) -> Self {
        Self {
            tag: tag.to_owned(),
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            properties: Properties::new(),
            file_properties: Vec::new(),
            source: Rc::clone(source),
            offset,
        }
    }

    /// Reads a file that should hold a `"map"`, a `"tileset"` or a `"template"`.
    pub(super) fn parse(
        source: MapText,
        expected: &str,
        loader: &mut Loader<'_>,
    ) -> Result<Self, Error> {
        let source = Rc::new(source);
        let parse = if source.is_xml() { super::xml::parse } else { super::json::parse };
        let mut root = parse(&source)?;
        root.follow_files(loader);
        match root.tag.as_str() {
            tag if tag == expected => Ok(root),
            tag @ ("map" | "tileset" | "template") => {
                Err(root.error(format!("this is a Tiled {tag}, where a {expected} is needed")))
            }
            _ if expected == "map" => Err(root.error("this is no Tiled map or LDtk project")),
            _ => Err(root.error(format!("this is not a Tiled {expected}"))),
        }
    }

    fn follow_files(&mut self, loader: &mut Loader<'_>) {
        for name in &self.file_properties {
            if let Some(value) = self.properties.get_mut(name) {
                loader.follow_property(&self.source.path, name, value);
            }
        }
        self.children.iter_mut().for_each(|child| child.follow_files(loader));
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        self.source.error_at(self.offset, message)
    }

    pub(super) fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub(super) fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// An attribute, unless it is missing or empty.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        (!value.is_empty()).then_some(value)
    }

    /// Tiled 1.9 writes `class`; the versions before and after it write `type`.
    pub(super) fn class(&self) -> Option<&str> {
        self.get("class").or_else(|| self.get("type"))
    }

    pub(super) fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| !matches!(value.trim(), "0" | "false" | "False"))
    }

    pub(super) fn color(&self, name: &str) -> Option<Color> {
        self.get(name).and_then(parse_color)
    }

    pub(super) fn number(&self, name: &str) -> Result<Option<f64>, Error> {
        let Some(text) = self.get(name) else { return Ok(None) };
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() < 1e12 => Ok(Some(number)),
            // Tiled saves "nan" for an object that was scaled from no size.
            Ok(number) if number.is_nan() => Ok(None),
            _ => Err(self.error(format!("{name} is {}, where a number belongs", quoted(text)))),
        }
    }

    pub(super) fn point(&self, x: &str, y: &str, default: f64) -> Result<Point, Error> {
        Ok(Point::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    /// A count or an id.
    pub(super) fn whole(&self, name: &str) -> Result<Option<u32>, Error> {
        match self.number(name)? {
            Some(number) if !(0.0..=f64::from(u32::MAX)).contains(&number) => {
                Err(self.error(format!("{name} is {number}, which is out of range")))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    /// A length in pixels that must be there.
    pub(super) fn length(&self, name: &str) -> Result<i32, Error> {
        match self.whole(name)? {
            Some(length) if (1..=MAX_SIDE).contains(&length.into()) => Ok(length as i32),
            Some(length) => Err(self.error(format!("{name} is {length}, which is out of range"))),
            None => Err(self.error(format!("the {} has no {name}", self.tag))),
        }
    }
}
