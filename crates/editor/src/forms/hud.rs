//! Showing values to the player: in the HUD, and in any other text that can hold them.

use content::keys::Shape;
use content::keys::names::Namespace;
use serde_json::{Value, json};

use super::labels::{capital, spaced};
use super::menus::{MOST_NAMES, names_for};
use super::place::{Context, Place};
use super::{FormChange, FormOffer, OfferEffect};
use crate::path;

/// How a text names each player, and what tells them apart if there are several.
fn players<'d>(context: &'d Context<'d>) -> Vec<(String, String)> {
    match context.at(&path!["players"]).holding().and_then(|it| it.parse().ok()) {
        Some(count @ 2..=sim::game::MAX_PLAYERS) => {
            (1..=count).map(|it| (format!("player{it}"), format!("P{it} "))).collect()
        }
        _ => vec![("player".into(), String::new())],
    }
}

/// In JSON, the lines that show what a game with no `hud` shows.
pub(super) fn usual_lines<'d>(context: &'d Context<'d>) -> String {
    let line = |(who, tag)| json!(format!("{tag}{{{who}.health}} {{{who}.lives}}"));
    let coins = json!({ "image": "builtin:coin", "text": "{coins}" });
    players(context).into_iter().map(line).chain([coins]).collect::<Value>().to_string()
}

/// Adds a line for a variable to the HUD, unless one shows it already.
pub(super) fn offer_to_show<'d>(
    context: &'d Context<'d>,
    variable: &str,
    label: &str,
) -> Option<FormOffer> {
    let hud = context.at(&path!["hud"]);
    let lines = hud.node().map_or("", |node| node.source());
    let is_shown = ['}', ':'].iter().any(|end| lines.contains(&format!("{{{variable}{end}")));
    let line = format!("{} {{{variable}}}", capital(spaced(variable).trim()));
    (!is_shown).then(|| FormOffer::edit(label, FormChange::AddItem(hud.path, None), &line))
}

/// The lines that can be added to the HUD ready-made.
pub(super) fn new_lines(hud: &Place) -> Vec<FormOffer> {
    let variables = names_for(hud, Namespace::Variable, false);
    let offer = |name: &String| offer_to_show(hud.context, name, name);
    let offers = variables.iter().take(MOST_NAMES).filter_map(offer);
    let time = FormOffer::edit("The time", FormChange::AddItem(hud.path.clone(), None), TIME);
    offers.chain([time]).map(|it| it.under("Show a value")).collect()
}

const TIME: &str = "{clock:time}";

impl Place<'_> {
    /// Whether it is a text that can show values.
    pub(super) fn is_template(&self) -> bool {
        matches!(self.shown.written_shape(), Shape::Template | Shape::List(Shape::Template))
    }
}

/// What can be put into such a text.
pub(super) fn values(text: &Place) -> Vec<FormOffer> {
    let offer = |group: &str, label: &str, code: &str| {
        FormOffer::new(label, OfferEffect::Insert(code.into())).under(group)
    };
    let variables = names_for(text, Namespace::Variable, false);
    let variable = |name: &String| offer("Variables", name, &format!("{{{name}}}"));
    let mut offers: Vec<_> = variables.iter().take(MOST_NAMES).map(variable).collect();
    for (who, tag) in players(text.context) {
        let figures = [("health", "As a bar."), ("lives", "How many are left.")];
        offers.extend(figures.map(|(figure, about)| {
            let label = capital(&format!("{tag}{figure}"));
            offer("The player", &label, &format!("{{{who}.{figure}}}")).about(about)
        }));
    }
    offers.extend([
        offer("The game", "Time", TIME).about("A timer for the whole game, such as 1:05.2."),
        offer("The game", "Seconds in this level", "{time:.0}"),
        offer("The game", "The level's name", "{level.name}"),
    ]);
    let objects = text.context.at(&path!["objects"]);
    let enemies = objects.items().filter(|it| it.get("type").word().as_deref() == Some("enemy"));
    offers.extend(enemies.take(MOST_NAMES).map(|it| it.step_name()).map(|id| {
        offer("Enemies", &format!("Health of {id}"), &format!("{{{id}.health}}"))
            .about("As a bar, for a boss.")
    }));
    offers
}
