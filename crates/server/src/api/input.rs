//! Reading paths, queries and JSON bodies, so that every complaint names its field.

use std::collections::HashMap;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use pound::{Id, MAX_ID};
use serde::de::value::{Error as WordError, StrDeserializer};
use serde::de::{Deserialize, DeserializeOwned};
use serde_json::value::RawValue;

use crate::problem::{Problem, Result};

fn bad_request(field: &'static str, cause: impl AsRef<str>) -> Problem {
    Problem::at(field, StatusCode::BAD_REQUEST, cause)
}

fn bad_value(field: &'static str, cause: impl AsRef<str>) -> Problem {
    Problem::at(field, StatusCode::UNPROCESSABLE_ENTITY, cause)
}

fn whole_up_to(highest: i64) -> String {
    format!("must be a whole number from 0 to {highest}")
}

fn parse_whole(field: &'static str, text: &str, highest: i64) -> Result<i64> {
    let number = text.parse().ok().filter(|number| (0..=highest).contains(number));
    number.ok_or_else(|| bad_request(field, whole_up_to(highest)))
}

/// The id in a path, which is always its second part.
pub(super) struct PathId(pub(super) Id);

impl<S: Sync> FromRequestParts<S> for PathId {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        parse_whole("id", head.uri.path().split('/').nth(2).unwrap_or_default(), MAX_ID).map(Self)
    }
}

/// A query's parameters. One with no value counts as left out, as a blank in a form does.
pub(super) struct Query(HashMap<String, String>);

impl<S: Sync> FromRequestParts<S> for Query {
    type Rejection = Problem;

    async fn from_request_parts(head: &mut Parts, _: &S) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&head.uri);
        Ok(Self(query.map_err(|error| bad_request("query", error.body_text()))?.0))
    }
}

impl Query {
    fn read<T>(&self, field: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.0.get(field).filter(|text| !text.is_empty()).map(|text| parse(text)).transpose()
    }

    pub(super) fn whole(&self, field: &'static str, highest: i64) -> Result<Option<i64>> {
        self.read(field, |text| parse_whole(field, text, highest))
    }

    pub(super) fn flag(&self, field: &'static str) -> Result<Option<bool>> {
        self.read(field, |text| match text.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(bad_request(field, "must be true or false")),
        })
    }

    pub(super) fn word<T: DeserializeOwned>(&self, field: &'static str) -> Result<Option<T>> {
        self.read(field, |text| {
            T::deserialize(StrDeserializer::<WordError>::new(text))
                .map_err(|error| bad_request(field, error.to_string()))
        })
    }
}

/// The text of a body that says it is JSON.
pub(super) struct JsonText(String);

impl<S: Send + Sync> FromRequest<S> for JsonText {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        if !kind.is_some_and(is_json) {
            let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
            return Err(Problem::at("Content-Type", status, "must be application/json"));
        }
        let bytes = Bytes::from_request(request, state).await;
        let bytes = bytes.map_err(|error| bad_request("body", error.body_text()))?;
        encoding::decode(&bytes).map(Self).map_err(|error| bad_request("body", error.cause))
    }
}

fn is_json(content_type: &str) -> bool {
    let kind = content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    kind == "application/json" || kind.starts_with("application/") && kind.ends_with("+json")
}

impl JsonText {
    pub(super) fn fields(&self) -> Result<Fields<'_>> {
        serde_json::from_str(&self.0).map(Fields).map_err(|error| {
            if error.is_data() {
                bad_value("body", "must be a JSON object, in { }")
            } else {
                bad_request("body", format!("is not JSON: {error}"))
            }
        })
    }
}

/// A JSON object's keys. Those that nobody asks for are ignored.
pub(super) struct Fields<'a>(HashMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    fn read<T: Deserialize<'a>, U>(
        &self,
        field: &'static str,
        accept: impl FnOnce(T) -> Option<U>,
        complaint: impl FnOnce() -> String,
    ) -> Result<Option<U>> {
        let Some(raw) = self.0.get(field) else { return Ok(None) };
        let value = serde_json::from_str(raw.get()).ok().and_then(accept);
        value.map(Some).ok_or_else(|| bad_value(field, complaint()))
    }

    /// JSON has one kind of number, so `3.0` is as whole as `3`.
    fn whole(&self, field: &'static str, highest: i64) -> Result<Option<i64>> {
        let fits = |number: &f64| number.fract() == 0.0 && (0.0..=highest as f64).contains(number);
        let accept = |number| Some(number).filter(fits).map(|number| number as i64);
        self.read(field, accept, || whole_up_to(highest))
    }

    pub(super) fn count(&self, field: &'static str) -> Result<Option<u32>> {
        Ok(self.whole(field, u32::MAX.into())?.map(|number| number as u32))
    }

    /// A number that the server gives out, where `null` means that there is none yet.
    pub(super) fn serial(&self, field: &'static str) -> Result<Option<i64>> {
        let is_null = self.0.get(field).is_some_and(|raw| raw.get() == "null");
        if is_null { Ok(None) } else { self.whole(field, MAX_ID) }
    }

    pub(super) fn flag(&self, field: &'static str) -> Result<Option<bool>> {
        self.read(field, Some, || "must be true or false".to_owned())
    }

    /// One line of text that is not blank.
    pub(super) fn line(&self, field: &'static str, longest: u32) -> Result<Option<String>> {
        let fits = |text: &String| {
            !text.trim().is_empty()
                && text.chars().count() <= longest as usize
                && !text.contains(char::is_control)
        };
        let complaint = || format!("must be one line of text, of 1 to {longest} characters");
        self.read(field, |text| Some(text).filter(fits), complaint)
    }
}

pub(super) fn required<T>(field: &'static str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| bad_value(field, "is missing"))
}
