//! The lines of one card: a line for each condition and each step.

use content::keys::Shape;
use content::syntax::JsonType;

use super::deeds::{BODY_KEYS, Cast, Deed};
use super::phrases::Phrase;
use super::wording::{ACTIONS, BOUNDS, CONDITIONS, MEASURES, wording};
use crate::KeyPath;
use crate::forms::fields::Builder;
use crate::forms::place::Place;
use crate::forms::{FormMenu, RuleChange, RuleLine, RulePart, StepAt, TestAt};

pub(super) struct Lines<'b> {
    builder: &'b Builder<'b>,
    cast: Cast,
    pub all: Vec<RuleLine>,
}

impl<'b> Lines<'b> {
    pub(super) fn new(builder: &'b Builder<'b>, cast: Cast) -> Self {
        Self { builder, cast, all: Vec::new() }
    }

    pub(super) fn push(
        &mut self,
        path: &KeyPath,
        depth: usize,
        lead: &str,
        parts: Vec<RulePart>,
        menu: Option<FormMenu>,
    ) {
        let (path, lead) = (path.clone(), lead.to_owned());
        self.all.push(RuleLine { path, depth, lead, parts, menu, problem: None });
    }

    /// Gives the line at `place` in the card whatever is wrong at a path.
    fn blame(&mut self, place: usize, path: &KeyPath) {
        if let Some(line) = self.all.get_mut(place).filter(|line| line.problem.is_none()) {
            line.problem = self.builder.take_problem(path);
        }
    }

    /// A rule's first line, which has all of its keys that no other line has.
    pub(super) fn head(&mut self, rule: &Place, lead: &str, sentence: &str) {
        let occasion = FormMenu::Occasion(rule.path.clone());
        let mut phrase = Phrase::new(self.builder, self.cast, "Occasion", occasion);
        phrase.say(sentence, &|key| rule.get(key));
        let has_deeds = !rule.deeds().is_empty();
        let is_its = |key: &str| {
            !BODY_KEYS.contains(&key) && key != "when" && (key != "target" || !has_deeds)
        };
        phrase.add_the_rest(rule, is_its);
        self.push(&rule.path, 0, lead, phrase.parts, Some(FormMenu::Rule(rule.path.clone())));
    }

    /// The *if*, the *do* and the *otherwise* of a rule or a step. `shared` is the target of a
    /// step that has none.
    pub(super) fn body<'d>(
        &mut self,
        holder: &Place<'d>,
        depth: usize,
        shared: Option<&Place<'d>>,
    ) {
        let (tests, steps, otherwise) = (holder.get("if"), holder.get("do"), holder.get("else"));
        let is_trigger = holder.get("when").key().is_some();
        self.conditions(&tests, depth, [if is_trigger { "only if" } else { "if" }, "and"]);
        let mut lead = "do";
        self.deeds(holder, depth, &mut lead, shared);
        let target = holder.get("target");
        let shared = Some(&target).filter(|it| it.is_given() && steps.is_given()).or(shared);
        self.step_list(&steps, depth, &mut lead, shared);
        if lead == "do" && holder.get("text").key().is_none() {
            let menu = FormMenu::Actions(RuleChange::AddStep(steps.path.clone()));
            self.push(
                &steps.path,
                depth,
                lead,
                vec![RulePart::button("Choose an action…", menu)],
                None,
            );
        }
        self.step_list(&otherwise, depth, &mut "otherwise", shared);
    }

    /// `lead` is for the next line, and is "then" once there has been one.
    pub(super) fn step_list<'d>(
        &mut self,
        list: &Place<'d>,
        depth: usize,
        lead: &mut &str,
        shared: Option<&Place<'d>>,
    ) {
        for step in list.items() {
            let first = self.all.len();
            if step.is_plain_step() && !step.deeds().is_empty() {
                self.deeds(&step, depth, lead, shared);
            } else {
                let menu = FormMenu::Step(StepAt { holder: step.path.clone(), part: None });
                let mut phrase = Phrase::new(self.builder, self.cast, "Step", menu.clone());
                let words = if step.get("if").is_given() { "check" } else { "these steps" };
                phrase.say(words, &|key| step.get(key));
                phrase.add_the_rest(&step, |key| key == "target" && step.deeds().is_empty());
                self.push(
                    &step.path,
                    depth,
                    std::mem::replace(lead, "then"),
                    phrase.parts,
                    Some(menu),
                );
                self.body(&step, depth + 1, shared);
            }
            self.blame(first, &step.path);
        }
    }

    fn deeds(&mut self, holder: &Place, depth: usize, lead: &mut &str, shared: Option<&Place>) {
        for (part, deed) in holder.deeds().into_iter().enumerate() {
            let at = StepAt { holder: holder.path.clone(), part: Some(part) };
            let parts = self.deed(holder, &deed, &at, shared);
            let path = if deed.is_entry() {
                deed.payload.path.clone()
            } else {
                holder.path.join(deed.key)
            };
            self.push(
                &path,
                depth,
                std::mem::replace(lead, "then"),
                parts,
                Some(FormMenu::Step(at)),
            );
            self.blame(self.all.len() - 1, &deed.payload.path);
            self.blame(self.all.len() - 1, &path);
        }
    }

    fn deed<'d>(
        &self,
        holder: &Place<'d>,
        deed: &Deed<'d>,
        at: &StepAt,
        shared: Option<&Place>,
    ) -> Vec<RulePart> {
        let menu = FormMenu::Actions(RuleChange::Action(at.clone()));
        let mut phrase = Phrase::new(self.builder, self.cast, "Action", menu);
        let usual = deed.keys().and_then(|keys| keys.target);
        phrase.usual_target = (shared.and_then(|it| phrase.target_text(it)))
            .or(usual.map(|target| self.cast.name(target).to_owned()));
        let payload = &deed.payload;
        phrase.entry = deed.is_entry().then(|| (payload.step_name(), payload.path.clone()));
        phrase.say(&wording(ACTIONS, &deed.action).sentence, &|key| match key {
            "target" => holder.get(key),
            _ if key == "payload" || deed.is_entry() => payload.clone(),
            _ => payload.get(key),
        });
        if matches!(payload.shown.shape, Shape::Table(_)) {
            phrase.add_the_rest(payload, |_| true);
        } else if !deed.is_entry() {
            phrase.add_the_rest(holder, |key| key == "payload");
        }
        phrase.add_the_rest(holder, |key| key == "target");
        phrase.parts
    }

    /// `leads` are for its first line, and for each of the others.
    pub(super) fn conditions(&mut self, list: &Place, depth: usize, leads: [&str; 2]) {
        let mut lead = leads[0];
        for condition in list.items() {
            let first = self.all.len();
            if condition.is_kind(JsonType::List) {
                let menu = Some(FormMenu::Field(condition.path.clone()));
                let parts = vec![RulePart::words("all of these hold")];
                self.push(
                    &condition.path,
                    depth,
                    std::mem::replace(&mut lead, leads[1]),
                    parts,
                    menu,
                );
                self.conditions(&condition, depth + 1, ["", "and"]);
            } else {
                let tests = condition.tests();
                // One that tests nothing still needs a line, to be mended or removed in.
                for test in if tests.is_empty() { vec!["variable"] } else { tests } {
                    self.test(&condition, test, depth, std::mem::replace(&mut lead, leads[1]));
                }
            }
            self.blame(first, &condition.path);
        }
        if list.is_given() && list.entries().is_empty() {
            let menu = FormMenu::Conditions(RuleChange::AddTest(list.path.clone()));
            self.push(
                &list.path,
                depth,
                lead,
                vec![RulePart::button("Choose a condition…", menu)],
                None,
            );
        }
    }

    fn test(&mut self, condition: &Place, test: &str, depth: usize, lead: &str) {
        let at = |key: &str| TestAt { condition: condition.path.clone(), key: key.to_owned() };
        let menu = FormMenu::Conditions(RuleChange::Test(at(test)));
        let mut phrase = Phrase::new(self.builder, self.cast, "Condition", menu);
        phrase.say(&wording(CONDITIONS, test).sentence, &|key| condition.get(key));
        let value = condition.get(test);
        let is_nested = crate::forms::look::holds(value.shown.shape, "condition");
        phrase.add_the_rest(condition, |key| key == test && !is_nested);
        if MEASURES.contains(&test) {
            let bounds = BOUNDS.iter().filter(|(key, _)| condition.get(*key).is_given());
            let compare =
                |words, key| RulePart::menu(words, "Comparison", FormMenu::Comparison(at(key)));
            for (place, (key, words)) in bounds.clone().enumerate() {
                phrase.parts.extend((place > 0).then(|| RulePart::words("and")));
                phrase.parts.push(compare(words, key));
                phrase.value(&condition.get(*key));
            }
            if bounds.count() == 0 {
                phrase
                    .parts
                    .push(compare(if test == "count" { "is not 0" } else { "is true" }, ""));
            }
        }
        self.push(&value.path, depth, lead, phrase.parts, Some(FormMenu::Test(at(test))));
        if is_nested {
            self.conditions(&value, depth + 1, ["", if test == "any" { "or" } else { "and" }]);
        }
    }
}
