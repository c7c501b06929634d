//! Ready-made backgrounds, and the layers that they are made of.

use content::syntax::{usual_background, value_of};
use serde_json::{Value, json};

use super::labels::count;
use super::place::Place;
use super::{FormChange, FormOffer};
use crate::KeyPath;

/// From back to front.
fn layers() -> [(&'static str, Value); 5] {
    let usual = |place: usize| usual_background()["layers"][place].clone();
    [
        ("Stars", json!({ "image": "builtin:stars", "parallax": 0.05, "scale": 2, "y": 0 })),
        ("Clouds", usual(0)),
        ("Mountains", usual(1)),
        ("Hills", usual(2)),
        ("Cavern", json!({ "image": "builtin:cavern", "parallax": 0.3, "scale": 3 })),
    ]
}

fn backgrounds() -> [(&'static str, Value); 5] {
    let [stars, clouds, mountains, _, cavern] = layers().map(|(_, layer)| layer);
    [
        ("Day", usual_background().clone()),
        ("Sunset", json!({ "color": ["#5a4fb0", "#ffb27a"], "layers": [clouds, mountains] })),
        ("Night", json!({ "color": ["#0b1030", "#3a3f7d"], "layers": [stars, mountains] })),
        ("Cave", json!({ "color": ["#171334", "#34306a"], "layers": [cavern] })),
        ("Space", json!({ "color": ["#05040f", "#1a1238"], "layers": [stars] })),
    ]
}

/// The background or the layer with this name.
pub(super) fn named(name: &str) -> Option<Value> {
    backgrounds().into_iter().chain(layers()).find(|it| it.0 == name).map(|it| it.1)
}

/// In a few words.
pub(super) fn summary(background: &Place) -> String {
    let value = background.node().map(value_of);
    match backgrounds().into_iter().find(|(_, it)| Some(it) == value.as_ref()) {
        Some((name, _)) => name.into(),
        None if let Some(word) = background.word() => word.chars().take(80).collect(),
        None => match background.get("layers").entries().len() {
            0 => "Your own".into(),
            layers => format!("Your own, with {}", count(layers, "layer")),
        },
    }
}

pub(super) fn background_offers(background: &Place) -> Vec<FormOffer> {
    let (change, current) = (FormChange::Scenery(background.path.clone()), summary(background));
    let offer = |(name, _)| FormOffer::edit(name, change.clone(), name).current(name == current);
    backgrounds().map(offer).into()
}

pub(super) fn layer_offers(list: &KeyPath) -> Vec<FormOffer> {
    let change = FormChange::AddScenery(list.clone());
    layers().map(|(name, _)| FormOffer::edit(name, change.clone(), name).under("Scenery")).into()
}
