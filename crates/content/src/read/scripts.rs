//! The game's scripts, and the check that none calls itself without a wait.

use sim::game::{Action, Game, Rule, RuleId};

use super::Reader;
use super::expressions::Scope;
use super::fields::{Field, Fields, Member};
use crate::keys::names::Namespace;
use crate::limits::SCRIPTS;
use crate::suggest::quoted;

impl<'a> Reader<'a> {
    /// Gives each script its rule, which is filled in later, since scripts call each other.
    pub(crate) fn declare_scripts(&mut self, game: &Fields<'a>) -> Vec<(RuleId, Field<'a>)> {
        let Some(list) = game.get("scripts") else { return Vec::new() };
        let entries = self.entries(Some(list));
        if let Some(extra) = entries.get(SCRIPTS) {
            let message = format!("this is one script too many: the limit is {SCRIPTS}");
            self.report.error(extra.key.span(), message);
        }
        let declare = |Member { name, key, value }| {
            let rule = self
                .add_rule(Rule { label: format!("script {name}"), ..Rule::default() }, key.span());
            self.index.scripts.insert(&name, rule);
            (rule, Field { node: value, ..list })
        };
        entries.into_iter().take(SCRIPTS).map(declare).collect()
    }

    pub(crate) fn scripts(&mut self, scripts: &[(RuleId, Field)]) {
        for &(rule, list) in scripts {
            let (label, first_part) = (self.game[rule].label.clone(), self.game.rules.len());
            self.game.rules[rule.index()].steps =
                self.in_scope(Scope::Rule, |reader| reader.step_list(list, &label, None));
            self.name_parts(&label, first_part);
            self.game.rules[rule.index()].name = label;
        }
        if !scripts.is_empty() {
            self.refuse_cycles();
        }
    }

    pub(crate) fn script_id(&mut self, field: Field) -> Option<RuleId> {
        let name = self.name(field)?;
        self.mention(Namespace::Script, &name, field.span());
        self.index.scripts.find(&name, Namespace::Script, field, self.report)
    }

    fn refuse_cycles(&mut self) {
        const MOST_NAMED: usize = 8;
        let Some(cycle) = find_cycle(&calls_before_a_wait(&self.game)) else { return };
        let names = self.index.scripts.names();
        let name_of =
            |rule: &RuleId| names.clone().find(|name| self.index.scripts.get(name) == Some(*rule));
        let scripts: Vec<_> =
            cycle.iter().filter_map(|rule| Some((*rule, quoted(name_of(rule)?)))).collect();
        let mut shown: Vec<&str> =
            scripts.iter().take(MOST_NAMED).map(|(_, name)| &**name).collect();
        shown.extend((scripts.len() > MOST_NAMED).then_some("…"));
        shown.push(&scripts[0].1);
        let message = format!(
            "these calls go round with no \"wait\" between them, so they would never end: {}",
            shown.join(" → ")
        );
        self.report.error(self.source_map.rules[scripts[0].0.index()], message);
    }
}

/// For each rule, those that it may run before anything has held it back.
fn calls_before_a_wait(game: &Game) -> Vec<Vec<RuleId>> {
    let mut callers = vec![Vec::new(); game.rules.len()];
    for (place, rule) in game.rules.iter().enumerate() {
        rule.leads_to().for_each(|callee| callers[callee.index()].push(place));
    }
    let mut waits = vec![false; game.rules.len()];
    let mut found: Vec<usize> =
        (0..waits.len()).filter(|it| game.rules[*it].actions().any(Action::waits)).collect();
    while let Some(next) = found.pop() {
        waits[next] = true;
        found.append(&mut callers[next]);
    }
    let calls_of = |rule: &Rule| {
        let holds_back =
            |it: &Action| it.waits() || it.callee().is_some_and(|it| waits[it.index()]);
        let count = rule.actions().position(holds_back).map_or(usize::MAX, |place| place + 1);
        rule.actions().take(count).filter_map(Action::callee).chain(rule.otherwise).collect()
    };
    game.rules.iter().map(calls_of).collect()
}

fn find_cycle(calls: &[Vec<RuleId>]) -> Option<Vec<RuleId>> {
    let (mut tried, mut is_open) = (vec![0; calls.len()], vec![false; calls.len()]);
    for first in (0..calls.len()).map(RuleId::new) {
        let mut chain = vec![first];
        while let Some(rule) = chain.last().map(|rule| rule.index()) {
            is_open[rule] = true;
            tried[rule] += 1;
            match calls[rule].get(tried[rule] - 1) {
                Some(next) if is_open[next.index()] => {
                    return Some(chain.into_iter().skip_while(|rule| rule != next).collect());
                }
                Some(next) => chain.push(*next),
                None => (is_open[rule], _) = (false, chain.pop()),
            }
        }
    }
    None
}
