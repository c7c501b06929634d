//! Dialogs and their responses.

use sim::game::{Action, Dialog, DialogId, Response, Text, TextPart};

use super::Reader;
use super::fields::{Field, Fields, peek};
use super::names::Names;
use super::rules::anything;
use super::steps::{short_actions, untargeted};
use crate::json::{JsonType, Node};
use crate::keys::rule::SHORT_ACTIONS;
use crate::keys::rule::{DIALOG, RESPONSE};
use crate::suggest::quoted;

/// A dialog that has an id but has not been read yet.
pub(crate) struct DialogDefinition<'a> {
    id: String,
    fields: Fields<'a>,
    responses: Vec<(String, Fields<'a>)>,
}

/// Whether the `{…}` of a dialog's `responses` is one response, and not several by name.
pub fn is_lone_response(responses: Node) -> bool {
    let has = |key| peek(responses, key).is_some();
    has("text") && ["action", "do", "next"].into_iter().chain(SHORT_ACTIONS).any(has)
}

impl<'a> Reader<'a> {
    /// Learns the ids of dialogs and responses, which rules and other dialogs refer to.
    pub(crate) fn declare_dialogs(&mut self, game: &Fields<'a>) -> Vec<DialogDefinition<'a>> {
        let mut definitions = Vec::new();
        for (place, item) in game.items("dialogs").enumerate() {
            let fields = self.fields(item.node, &DIALOG);
            let (id, span) = self.id_or_place(&fields, "dialogID", place);
            if !self.index.dialogs.insert(&id, DialogId::new(place)) {
                self.report
                    .error(span, format!("another dialog already has the id {}", quoted(&id)));
            }
            let responses =
                fields.get("responses").map_or_else(Vec::new, |list| self.declare_responses(list));
            let mut places = Names::default();
            for (place, (id, response)) in (0..).zip(&responses) {
                if !places.insert(id, place) {
                    self.report.error(
                        response.span,
                        format!("another response already has the id {}", quoted(id)),
                    );
                }
            }
            self.index.responses.push(places);
            self.source_map.dialogs.spans.push(Some(fields.span));
            definitions.push(DialogDefinition { id, fields, responses });
        }
        definitions
    }

    fn declare_responses(&mut self, list: Field<'a>) -> Vec<(String, Fields<'a>)> {
        if list.node.kind() == JsonType::Map && !is_lone_response(list.node) {
            let entries = self.entries(Some(list));
            return entries
                .into_iter()
                .map(|entry| (entry.name, self.fields(entry.value, &RESPONSE)))
                .collect();
        }
        let listed = list.items().enumerate().map(|(place, item)| {
            let fields = self.fields(item.node, &RESPONSE);
            (self.id_or_place(&fields, "id", place).0, fields)
        });
        listed.collect()
    }

    pub(crate) fn dialogs(&mut self, definitions: Vec<DialogDefinition>) {
        for (place, DialogDefinition { id, fields, responses }) in
            definitions.into_iter().enumerate()
        {
            let dialog = Dialog {
                text: fields.get("dialog").map(|lines| self.template(lines)).unwrap_or_default(),
                speaker: fields.get("speaker").map(|name| self.template(name)),
                portrait: self.optional_image(&fields, "portrait"),
                levels: self.each(fields.get("level"), Self::level_id),
                responses: responses
                    .into_iter()
                    .map(|(name, response)| self.response(&id, name, &response))
                    .collect(),
                depends_on: fields.get("dependsOn").map(|condition| self.condition(condition)),
                assumed: fields
                    .items("chosenResponse")
                    .next()
                    .and_then(|name| self.response_place(DialogId::new(place), name)),
                id,
            };
            if fields.get("dialog").is_none() && dialog.responses.is_empty() && !fields.is_flawed {
                self.report
                    .warn(fields.span, "this dialog says nothing; its text goes in \"dialog\"");
            }
            self.game.dialogs.push(dialog);
        }
    }

    fn response(&mut self, dialog: &str, id: String, fields: &Fields) -> Response {
        let text = fields
            .get("text")
            .map_or_else(|| Text(vec![TextPart::Plain(id.clone())]), |text| self.template(text));
        let is_short = !short_actions(fields).is_empty();
        if fields.get("do").is_none()
            && !is_short
            && (fields.get("payload").is_some() || fields.get("target").is_some())
        {
            self.required(fields, "action");
        }
        let is_rule = is_short
            || ["action", "do", "if", "once", "delay", "next"]
                .iter()
                .any(|key| fields.get(key).is_some());
        let rule = is_rule
            .then(|| self.rule(fields, format!("response {id} of dialog {dialog}"), anything()));
        if let Some((rule, next)) = rule.zip(fields.get("next")) {
            // As a last step, it needs no rule of its own in the simulation or the prover.
            let opening = untargeted(Action::Dialogs(self.each(Some(next), Self::dialog_id)));
            self.game.rules[rule.index()].steps.push(opening);
        }
        Response { id, text, rule }
    }
}
