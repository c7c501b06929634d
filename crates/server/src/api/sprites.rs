//! Pets' pictures, as SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use creature::care::{Form, LifeStage, Mood, Portrait};
use creature::{Looks, Sprite};
use utoipa::IntoParams;

use super::input::{Query, required};
use super::view::{adult_forms, moods, stages};
use crate::problem::Result;

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct SpriteQuery {
    #[param(format = Int64, maximum = 4_294_967_295_u32)]
    looks: u32,
    /// `egg` if left out.
    #[param(schema_with = stages, required = false)]
    stage: Option<LifeStage>,
    #[param(schema_with = adult_forms, required = false)]
    form: Option<Form>,
    /// `happy` if left out.
    #[param(schema_with = moods, required = false)]
    mood: Option<Mood>,
}

/// Draw a pet or an egg
#[utoipa::path(get, path = "/sprite.svg", operation_id = "drawSprite", params(SpriteQuery),
    responses((status = 200, description = "Four square frames, side by side",
        content_type = "image/svg+xml", body = String)))]
pub(super) async fn sprite(query: Query) -> Result<Response> {
    let wanted = SpriteQuery {
        looks: required("looks", query.whole("looks", u32::MAX.into())?)? as u32,
        stage: query.word("stage")?,
        form: query.word("form")?,
        mood: query.word("mood")?,
    };
    let portrait = Portrait {
        looks: Looks(wanted.looks),
        stage: wanted.stage.unwrap_or(LifeStage::Egg),
        form: wanted.form,
        mood: wanted.mood.unwrap_or(Mood::Happy),
    };
    let headers =
        [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "public, max-age=86400")];
    Ok((headers, svg(&portrait.frames())).into_response())
}

/// One path for each colour, made of its runs of pixels.
fn svg(frames: &[Sprite]) -> String {
    let size = Portrait::SIZE;
    let mut paths: BTreeMap<[u8; 4], String> = BTreeMap::new();
    for (index, frame) in frames.iter().enumerate() {
        for (y, row) in frame.pixels.chunks(size).enumerate() {
            let mut x = index * size;
            for run in row.chunk_by(|left, right| left == right) {
                let length = run.len();
                if run[0][3] > 0 {
                    let path = paths.entry(run[0]).or_default();
                    let _ = write!(path, "M{x} {y}h{length}v1h-{length}z");
                }
                x += length;
            }
        }
    }
    let width = size * frames.len();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {size}" shape-rendering="crispEdges">"#
    );
    for ([red, green, blue, _], path) in paths {
        let _ = write!(svg, r##"<path fill="#{red:02x}{green:02x}{blue:02x}" d="{path}"/>"##);
    }
    svg + "</svg>"
}
