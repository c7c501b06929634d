//! Expressions: parsed once, with every name resolved and what is constant worked out.

mod functions;
mod names;
mod parser;
mod tokens;

use std::ops::Range;

use sim::game::{Expr, Formula, FormulaId, Property, Target, Term};

use self::parser::Parser;
pub(crate) use self::parser::facing_sign;
use super::Reader;
use super::own_names::OwnName;
use super::values::normalise_name;
use crate::json::Node;
use crate::limits::EXPRESSION_CHARACTERS;
use crate::report::Span;

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Scope {
    /// A level's physics or a camera. These are read for each thing in turn, while things move.
    #[default]
    Level,
    /// A key of an object or a behaviour. It is read many times in a tick.
    Figure,
    Rule,
    Text,
}

#[derive(Default)]
pub(crate) struct Expressions {
    scope: Scope,
}

/// Its place is in bytes of the expression.
pub(crate) struct Mistake {
    at: Range<usize>,
    pub message: String,
}

struct NameUse {
    who: Target,
    name: OwnName,
    at: Range<usize>,
}

/// Where some bytes of a string's text were written. An empty stretch marks what comes next.
fn span_in(node: Node, from: usize, at: Range<usize>) -> Span {
    let (first, after) = (node.span_at(from + at.start), node.span_at(from + at.end));
    Span { end: after.start.max(first.end), ..first }
}

impl Reader<'_> {
    pub(crate) fn in_scope<T>(&mut self, scope: Scope, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.expressions.scope, scope);
        let result = read(self);
        self.expressions.scope = outer;
        result
    }

    /// The whole of a string, as a term. A mistake in it is reported.
    pub(crate) fn term(&mut self, node: Node) -> Option<Term> {
        let parsed = self.parse(node, 0..node.name().len());
        parsed.map_err(|mistake| self.report_mistake(node, 0, mistake)).ok()
    }

    pub(crate) fn expression(&mut self, node: Node) -> Option<Expr> {
        Some(match self.term(node)? {
            Term::Number(value) => Expr::Fixed(value),
            Term::Variable(id) => Expr::Variable(id),
            term => Expr::Formula(self.add_formula(node.name(), term)),
        })
    }

    pub(crate) fn add_formula(&mut self, source: &str, term: Term) -> FormulaId {
        self.game.formulas.push(Formula { source: text::printable(source.trim()), term });
        FormulaId::new(self.game.formulas.len() - 1)
    }

    /// `from` is where the expression begins in the string.
    pub(crate) fn report_mistake(&mut self, node: Node, from: usize, mistake: Mistake) {
        self.report.error(span_in(node, from, mistake.at), mistake.message);
    }

    /// Some bytes of a string.
    pub(crate) fn parse(&mut self, node: Node, bytes: Range<usize>) -> Result<Term, Mistake> {
        let text = &node.name()[bytes.clone()];
        if let Some((at, _)) = text.char_indices().nth(EXPRESSION_CHARACTERS) {
            let message = format!(
                "this expression is too long: the limit is {EXPRESSION_CHARACTERS} characters"
            );
            return Err(Mistake { at: at..at, message });
        }
        let tokens = tokens::split(text, |words| self.is_one_name(&normalise_name(words)))?;
        let (from, uses) = (bytes.start, Vec::new());
        let mut parser = Parser { reader: self, node, from, text, tokens, next: 0, depth: 0, uses };
        let term = parser.whole()?;
        if is_misused_state(&term) {
            let message =
                "a state is a word, not a number; compare it, as in self.state == 'angry'";
            return Err(Mistake { at: 0..text.len(), message: message.into() });
        }
        for NameUse { who, name, at } in parser.uses {
            self.note_use_of(who, name, span_in(node, bytes.start, at));
        }
        Ok(term)
    }

    /// Whether words with hyphens between them name one thing, where no subtraction could be meant.
    fn is_one_name(&self, words: &str) -> bool {
        let is_known = |name: &str| {
            let (owner, part) = name.rsplit_once('.').unwrap_or((name, ""));
            let is_a_part = self.own_names.variables.get(part).is_some()
                || crate::keys::expression::PROPERTIES.find(part).is_some() && !part.contains('-');
            let is_somebody =
                self.is_a_group(owner) || crate::keys::rule::TARGETS.find(owner).is_some();
            self.variables.names.get(name).is_some()
                || is_somebody && (is_a_part || part.is_empty())
        };
        let first = words.split('-').next().unwrap_or(words);
        let is_a_value =
            self.variables.names.get(first).is_some() || first.contains('.') && is_known(first);
        is_known(words) && !is_a_value
    }
}

/// Whether a state stands anywhere but in a comparison with another.
fn is_misused_state(term: &Term) -> bool {
    use sim::game::Binary::{Equal, NotEqual};
    let is_a_state = |term: &Term| matches!(term, Term::Of(_, Property::State));
    match term {
        Term::Binary(Equal | NotEqual, both) if both.iter().all(is_a_state) => false,
        _ => is_a_state(term) || term.operands().iter().any(is_misused_state),
    }
}
