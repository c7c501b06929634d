//! Reads what is under our own key into its types. A number may be written in any way that the
//! classic keys allow, and every key that a type passes over is noted.

use std::cell::RefCell;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::{Error, Value};

use super::fields::checked_figure;
use crate::exact;
use crate::unknown::{Identity, NestedKey, Step};

pub(super) fn read<T: DeserializeOwned>(
    value: &Value,
) -> Result<(T, Vec<NestedKey>), serde_path_to_error::Error<Error>> {
    let unknown = RefCell::default();
    let read =
        serde_path_to_error::deserialize(Node { value, path: Vec::new(), unknown: &unknown });
    Ok((read?, unknown.into_inner()))
}

/// A [`Step`] that costs nothing until an unknown key is found beyond it.
#[derive(Clone, Copy)]
enum Turn<'a> {
    Key(&'a str),
    Entry(usize, &'a Value),
}

struct Node<'a> {
    value: &'a Value,
    path: Vec<Turn<'a>>,
    unknown: &'a RefCell<Vec<NestedKey>>,
}

impl<'a> Node<'a> {
    fn child(&self, turn: Turn<'a>, value: &'a Value) -> Self {
        Self { value, path: [&self.path[..], &[turn]].concat(), unknown: self.unknown }
    }

    fn members(&self) -> impl Iterator<Item = (&'a str, Self)> {
        let members = self.value.as_object().into_iter().flatten();
        members.map(|(key, value)| (key.as_str(), self.child(Turn::Key(key), value)))
    }

    fn note_as_unknown(mut self) {
        if let Some(Turn::Key(key)) = self.path.pop() {
            let path = self.path.into_iter().map(|turn| match turn {
                Turn::Key(key) => Step::Key(key.into()),
                Turn::Entry(at, entry) => Step::Entry(at, Identity::of(entry)),
            });
            let nested =
                NestedKey { path: path.collect(), key: key.into(), value: self.value.clone() };
            self.unknown.borrow_mut().push(nested);
        }
    }
}

impl<'de> IntoDeserializer<'de, Error> for Node<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.visit_i64(checked_figure(self.value).map_err(Error::custom)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Node<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(entries) => {
                let child = |(at, entry)| self.child(Turn::Entry(at, entry), entry);
                SeqDeserializer::new(entries.iter().enumerate().map(child)).deserialize_any(visitor)
            }
            Value::Object(_) => MapDeserializer::new(self.members()).deserialize_any(visitor),
            other => other.deserialize_any(visitor),
        }
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text =
            exact::as_text(self.value).ok_or_else(|| Error::custom("this should be text"))?;
        visitor.visit_str(&text)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let (known, others): (Vec<_>, Vec<_>) =
            self.members().partition(|(key, _)| variants.contains(key));
        if known.len() != 1 {
            return self.value.deserialize_enum(name, variants, visitor);
        }
        others.into_iter().for_each(|(_, node)| node.note_as_unknown());
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(known.into_iter())))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note_as_unknown();
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool f32 f64 char str bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier
    }
}
