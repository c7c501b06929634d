//! Rules as cards of sentences: *when*, *if*, *do* and *otherwise*.

pub(super) mod deeds;
mod lines;
mod phrases;
pub(super) mod wording;

use content::keys::{Key, Table};

use self::deeds::Cast;
use self::lines::Lines;
use self::wording::{OCCASIONS, wording};
use super::fields::Builder;
use super::inheritance::inheritance_of;
use super::look::{self, Look};
use super::place::Place;
use super::{FormField, FormMenu, RuleCard, RuleChange, RulePart, Widget};

impl Builder<'_> {
    /// All the lists of rules of an object or a state, as one field.
    pub(super) fn rules(&self, owner: &Place, table: &'static Table) -> FormField {
        let (mut cards, mut left_out) = (Vec::new(), 0);
        let mut lists: Vec<&Key> =
            table.keys().filter(|key| look::is_rule_list(key.shape)).collect();
        lists.sort_by_key(|key| wording::rank(OCCASIONS, key.name));
        for list in lists.iter().map(|key| owner.get(key.name)) {
            let entries = list.entries();
            let has_own = entries.iter().any(|(_, item)| inheritance_of(*item).is_none());
            let (items, more) = self.within_limit(&list, entries);
            left_out += more;
            if list.shown.node.is_none() {
                cards.extend(self.inherited_cards(&list));
            }
            for item in items {
                match inheritance_of(item.shown) {
                    Some(true) => cards.extend(self.inherited_cards(&list)),
                    Some(false) => {}
                    None => cards.push(self.rule_card(list.key_name(), &item)),
                }
            }
            if !has_own {
                cards.extend(self.dropped_card(&list));
            }
        }
        let buttons = vec![RulePart::button("Add a rule", FormMenu::AddRule(owner.path.clone()))];
        let widget = Widget::Sentences { cards, left_out, buttons };
        FormField {
            label: "Rules".into(),
            help: "A rule says what happens, and when.".into(),
            is_written: true,
            ..self.with_widget(&owner.get("rules"), String::new(), widget, None)
        }
    }

    /// Conditions, a script's steps, triggers or responses.
    pub(super) fn sentences(&self, list: &Place) -> Widget {
        let (path, mut lines) = (list.path.clone(), Lines::new(self, list.cast()));
        let button = match list.look() {
            Look::Conditions => {
                lines.conditions(list, 0, ["if", "and"]);
                RulePart::button("Add a condition", FormMenu::Conditions(RuleChange::AddTest(path)))
            }
            Look::Steps => {
                lines.step_list(list, 0, &mut "do", None);
                RulePart::button("Add a step", FormMenu::Actions(RuleChange::AddStep(path)))
            }
            _ => {
                let (items, left_out) = self.within_limit(list, list.entries());
                let cards = items.iter().map(|item| self.rule_card("", item)).collect();
                let label = format!("Add a {}", list.key_name().trim_end_matches('s'));
                let buttons = vec![RulePart::button(&label, FormMenu::Add(path))];
                return Widget::Sentences { cards, left_out, buttons };
            }
        };
        let card =
            RuleCard { path: list.path.clone(), origin: None, lines: lines.all, buttons: vec![] };
        let cards = Some(card).filter(|card| !card.lines.is_empty()).into_iter().collect();
        Widget::Sentences { cards, left_out: 0, buttons: vec![button] }
    }

    /// `occasion` is the key of its list, or nothing for a trigger or a response.
    fn rule_card(&self, occasion: &str, rule: &Place) -> RuleCard {
        let cast = if occasion.is_empty() { rule.cast() } else { Cast::of(occasion, rule) };
        let mut lines = Lines::new(self, cast);
        let (lead, sentence) = head_of(occasion, rule);
        lines.head(rule, lead, &sentence);
        lines.conditions(&rule.get("when"), 0, ["if", "and"]);
        lines.body(rule, 0, None);
        lines.all[0].problem = self.take_problem(&rule.path);
        let at = |key: &str| rule.path.join(key);
        let tests = if rule.get("when").key().is_some() { "when" } else { "if" };
        let mut buttons = vec![
            RulePart::menu("step", "Add a step", FormMenu::Actions(RuleChange::AddStep(at("do")))),
            RulePart::menu(
                "condition",
                "Add a condition",
                FormMenu::Conditions(RuleChange::AddTest(at(tests))),
            ),
        ];
        if rule.get("if").is_given() && rule.get("else").key().is_some() {
            let menu = FormMenu::Actions(RuleChange::AddStep(at("else")));
            buttons.push(RulePart::menu("otherwise", "Add a step for otherwise", menu));
        }
        RuleCard { path: rule.path.clone(), origin: None, lines: lines.all, buttons }
    }

    fn inherited_cards(&self, list: &Place) -> Vec<RuleCard> {
        let rules = list.inherited_rules().into_iter().take(self.question.limit).enumerate();
        let card = |(index, (source, shown))| {
            let path = list.path.join("inherited").join(index);
            let rule = Place { path, shown, source, behind: Vec::new(), ..list.clone() };
            let mut card = self.rule_card(list.key_name(), &rule);
            card.lines.iter_mut().for_each(|line| line.menu = None);
            card.lines[0].menu = Some(FormMenu::Inherited(list.path.clone()));
            RuleCard { origin: rule.source.name().map(str::to_owned), buttons: Vec::new(), ..card }
        };
        rules.map(card).collect()
    }

    /// For a list with no rule left in it, whose menu could bring back the inherited ones.
    fn dropped_card(&self, list: &Place) -> Option<RuleCard> {
        let source = list.dropped_source()?;
        let occasion = wording(OCCASIONS, list.key_name()).label.to_lowercase();
        let text = format!("{occasion}, nothing happens. The rules of {source} are switched off.");
        let mut lines = Lines::new(self, list.cast());
        let menu = Some(FormMenu::Inherited(list.path.clone()));
        lines.push(&list.path, 0, "When", vec![RulePart::words(&text)], menu);
        let origin = Some(String::new());
        Some(RuleCard { path: list.path.clone(), origin, lines: lines.all, buttons: Vec::new() })
    }
}

/// The word in the margin of a rule's first line, and that line's sentence.
pub(super) fn head_of(occasion: &str, rule: &Place) -> (&'static str, String) {
    match rule.own_table().map(|table| table.name) {
        Some("response") => ("Answer", "{text}".into()),
        Some("trigger") => ("When", "this comes true".into()),
        _ => ("When", wording(OCCASIONS, occasion).sentence.into()),
    }
}
