//! A file's text, and errors that point into it.

use crate::problem::{Error, quoted};

#[derive(Debug)]
pub(crate) struct MapText {
    pub(crate) path: String,
    pub(crate) text: String,
}

impl MapText {
    pub(crate) fn new(path: String, bytes: Vec<u8>) -> Result<Self, Error> {
        match encoding::decode_owned(bytes) {
            Ok(text) => Ok(Self { path, text }),
            Err(error) => Err(Error {
                position: Some((error.line, 1)),
                ..Error::new(&path, error.to_string())
            }),
        }
    }

    pub(crate) fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    pub(crate) fn error_at(&self, offset: usize, message: impl Into<String>) -> Error {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let position = Some((before.matches('\n').count() + 1, column));
        Error { position, ..Error::new(&self.path, message) }
    }

    /// Where a slice of this text starts.
    pub(crate) fn offset_of(&self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize)
    }

    pub(crate) fn line_start(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
    }

    pub(crate) fn json<'a, T: serde::Deserialize<'a>>(&'a self) -> Result<T, Error> {
        serde_json::from_str(&self.text).map_err(|error| {
            let (offset, message) = if error.is_eof() {
                (self.text.trim_end().len(), CUT_SHORT.to_owned())
            } else {
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                let cause: String = text::printable(cause).chars().take(200).collect();
                let offset = self.line_start(error.line()) + error.column().saturating_sub(1);
                (offset, format!("this is not the JSON of a Tiled or LDtk file: {cause}"))
            };
            match json_layer_at(&self.text[..self.text.floor_char_boundary(offset)]) {
                Some(layer) => self.error_at(offset, format!("layer {layer}: {message}")),
                None => self.error_at(offset, message),
            }
        })
    }
}

pub(crate) const CUT_SHORT: &str = "the file is cut short; save it again from the editor";

/// An object or a list that has begun and not ended.
#[derive(Default)]
struct OpenBracket<'a> {
    key: &'a str,
    commas: usize,
    name: Option<&'a str>,
}

/// The layer that is still open where this start of a JSON file ends. Tiled writes a layer's
/// name after its data, so there may be only its number to give.
fn json_layer_at(start: &str) -> Option<String> {
    let mut open = vec![OpenBracket::default()];
    let (mut string_start, mut is_escaped, mut is_value) = (None, false, false);
    for (at, byte) in start.bytes().enumerate() {
        let innermost = open.last_mut()?;
        match (string_start, byte) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), b'\\') => is_escaped = true,
            (Some(from), b'"') => {
                string_start = None;
                if !is_value {
                    innermost.key = &start[from..at];
                } else if matches!(innermost.key, "name" | "__identifier") {
                    innermost.name = Some(&start[from..at]);
                }
            }
            (None, b'"') => string_start = Some(at + 1),
            (None, b':') => is_value = true,
            (None, b',') => (innermost.commas, is_value) = (innermost.commas + 1, false),
            (None, b'{' | b'[') if open.len() > 1000 => return None,
            (None, b'{' | b'[') => {
                is_value = false;
                open.push(OpenBracket::default());
            }
            (None, b'}' | b']') => drop(open.pop()),
            _ => {}
        }
    }
    let mut nests = open.windows(3).rev();
    let nest = nests.find(|nest| matches!(nest[0].key, "layers" | "layerInstances"))?;
    Some(nest[2].name.map_or_else(|| format!("number {}", nest[1].commas + 1), quoted))
}
