//! From tokens to a tree, by the precedence of the signs.

use std::ops::Range;

use sim::game::{Binary, Property, Term, Unary};
use sim::{Num, ParseNumError};

use super::Mistake;
use super::tokens::{Token, TokenKind};
use crate::json::Node;
use crate::keys::names::Namespace;
use crate::limits::EXPRESSION_NESTING;
use crate::read::Reader;
use crate::read::values::normalise_name;
use crate::suggest::{quoted, same_word};

/// From the loosest to the tightest. `not` binds between the second and the third.
const LEVELS: [&[(&str, Binary)]; 5] = [
    &[("or", Binary::Or)],
    &[("and", Binary::And)],
    &[
        ("==", Binary::Equal),
        ("!=", Binary::NotEqual),
        ("<", Binary::Less),
        ("<=", Binary::AtMost),
        (">", Binary::Greater),
        (">=", Binary::AtLeast),
    ],
    &[("+", Binary::Add), ("-", Binary::Subtract)],
    &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
];
const COMPARISON: usize = 2;

pub(super) struct Parser<'p, 'a> {
    pub reader: &'p mut Reader<'a>,
    /// The string that holds the expression, and where in it `text` begins.
    pub node: Node<'p>,
    pub from: usize,
    pub text: &'p str,
    /// The last is the end.
    pub tokens: Vec<Token>,
    pub next: usize,
    pub depth: usize,
    /// The states and own variables that it names, which are checked once all objects are known.
    pub uses: Vec<super::NameUse>,
}

/// A word in quotes means something only beside what it is compared with.
enum Operand {
    Term(Term),
    Word(Range<usize>),
}

pub(super) fn unary(operator: Unary, operand: Term) -> Term {
    match operand {
        Term::Number(value) => Term::Number(operator.apply(value)),
        operand => Term::Unary(operator, Box::new(operand)),
    }
}

pub(super) fn binary(operator: Binary, left: Term, right: Term) -> Term {
    match [left, right] {
        [Term::Number(left), Term::Number(right)] => Term::Number(operator.apply(left, right)),
        operands => Term::Binary(operator, Box::new(operands)),
    }
}

impl Parser<'_, '_> {
    pub(super) fn whole(&mut self) -> Result<Term, Mistake> {
        let term = self.expression()?;
        match self.peek().kind {
            TokenKind::End => Ok(term),
            TokenKind::Sign(")") => Err(self.mistake_here("this \")\" closes nothing")),
            TokenKind::Sign(",") => {
                Err(self
                    .mistake_here("a comma only parts a function's values; a half is written 0.5"))
            }
            _ => Err(self.expected("a sign such as \"+\", \"<\" or \"and\"")),
        }
    }

    pub(super) fn expression(&mut self) -> Result<Term, Mistake> {
        let operand = self.level(0)?;
        self.term(operand)
    }

    pub(super) fn peek(&self) -> Token {
        self.tokens[self.next].clone()
    }

    pub(super) fn mistake_here(&self, message: impl Into<String>) -> Mistake {
        Mistake { at: self.peek().at, message: message.into() }
    }

    pub(super) fn expected(&self, wanted: &str) -> Mistake {
        self.mistake_here(match self.peek() {
            Token { kind: TokenKind::End, .. } => {
                format!("the expression ends where it needs {wanted}")
            }
            token => {
                format!("the expression needs {wanted} here, not {}", quoted(&self.text[token.at]))
            }
        })
    }

    /// Moves past the next token if it is this sign or word.
    pub(super) fn take(&mut self, wanted: &str) -> bool {
        let is_it = match self.peek() {
            Token { kind: TokenKind::Sign(sign), .. } => sign == wanted,
            Token { kind: TokenKind::Name, at } => self.text[at].eq_ignore_ascii_case(wanted),
            _ => false,
        };
        self.next += usize::from(is_it);
        is_it
    }

    /// Reads something inside the bracket or sign that has just been passed.
    pub(super) fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth == EXPRESSION_NESTING {
            let message = format!("this is nested too deeply: the limit is {EXPRESSION_NESTING}");
            return Err(Mistake { at: self.tokens[self.next - 1].at.clone(), message });
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    pub(super) fn close(&mut self, opening: Range<usize>) -> Result<(), Mistake> {
        match self.peek().kind {
            _ if self.take(")") => Ok(()),
            TokenKind::End => {
                Err(Mistake { at: opening, message: "this \"(\" is never closed".into() })
            }
            _ => Err(self.expected("a sign or \")\"")),
        }
    }

    fn term(&self, operand: Operand) -> Result<Term, Mistake> {
        match operand {
            Operand::Term(term) => Ok(term),
            Operand::Word(at) => {
                let message = "a word in quotes can only be compared with a state or a choice, as in self.state == 'angry'";
                Err(Mistake { at, message: message.into() })
            }
        }
    }

    fn level(&mut self, level: usize) -> Result<Operand, Mistake> {
        let Some(signs) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISON
            && self.reader.variables.names.get("not").is_none()
            && self.take("not")
        {
            let operand = self.nested(|parser| parser.level(level))?;
            return Ok(Operand::Term(unary(Unary::Not, self.term(operand)?)));
        }
        let (mut left, mut count) = (self.level(level + 1)?, 0);
        while let (at, Some(&(_, operator))) =
            (self.peek().at, signs.iter().find(|(sign, _)| self.take(sign)))
        {
            if level == COMPARISON && count > 0 {
                let message = "comparisons can't be chained; write a < b and b < c".into();
                return Err(Mistake { at, message });
            }
            let right = self.level(level + 1)?;
            (left, count) = (Operand::Term(self.combine(operator, left, right)?), count + 1);
        }
        Ok(left)
    }

    fn combine(
        &mut self,
        operator: Binary,
        left: Operand,
        right: Operand,
    ) -> Result<Term, Mistake> {
        let is_equality = matches!(operator, Binary::Equal | Binary::NotEqual);
        let same = match (left, right) {
            (Operand::Term(term), Operand::Word(at)) | (Operand::Word(at), Operand::Term(term))
                if is_equality =>
            {
                self.is_word(term, at)?
            }
            (left, right) => return Ok(binary(operator, self.term(left)?, self.term(right)?)),
        };
        Ok(if operator == Binary::Equal { same } else { unary(Unary::Not, same) })
    }

    /// What is between the quotes of a token.
    pub(super) fn unquoted(&self, at: Range<usize>) -> String {
        let mut letters = self.text[at].chars();
        _ = (letters.next(), letters.next_back());
        normalise_name(letters.as_str()).into_owned()
    }

    fn is_word(&mut self, term: Term, at: Range<usize>) -> Result<Term, Mistake> {
        let word = self.unquoted(at.clone());
        match term {
            Term::Of(who, Property::State) => Ok(Term::InState(who, self.state(who, &word, at)?)),
            Term::Of(_, Property::Facing) if let Some(sign) = facing_sign(&word) => {
                Ok(binary(Binary::Equal, term, Term::Number(sign)))
            }
            Term::Variable(id) if self.reader.game[id].setting.is_some() => {
                let setting = &self.reader.game[id];
                let parsed = setting.parse(&word);
                let value = parsed.map_err(|message| Mistake { at: at.clone(), message })?;
                let (choice, within) = (setting.show(value), setting.name.clone());
                let (span, part) = (self.node.span(), Some(self.in_string(at)));
                self.reader.mention_within(Namespace::Choice, &choice, &within, span, part);
                Ok(binary(Binary::Equal, term, Term::Number(value)))
            }
            _ => self.term(Operand::Word(at)),
        }
    }

    fn signed(&mut self) -> Result<Operand, Mistake> {
        let is_negative = self.take("-");
        if !is_negative && !self.take("+") {
            return self.single();
        }
        let operand = self.nested(Self::signed)?;
        let term = self.term(operand)?;
        Ok(Operand::Term(if is_negative { unary(Unary::Negate, term) } else { term }))
    }

    fn single(&mut self) -> Result<Operand, Mistake> {
        let Token { kind, at } = self.peek();
        let written = &self.text[at.clone()];
        let is_a_sign = ["and", "or", "not"].iter().any(|word| same_word(word, written))
            && self.reader.variables.names.get(written).is_none();
        match kind {
            TokenKind::Name if is_a_sign => return Err(self.expected("a number or a name")),
            TokenKind::Number | TokenKind::Name | TokenKind::Quoted | TokenKind::Sign("(") => {
                self.next += 1
            }
            TokenKind::Sign(_) | TokenKind::End => return Err(self.expected("a number or a name")),
        }
        Ok(Operand::Term(match kind {
            TokenKind::Quoted => return Ok(Operand::Word(at)),
            TokenKind::Number => Term::Number(
                written
                    .parse()
                    .map_err(|error: ParseNumError| Mistake { at, message: error.to_string() })?,
            ),
            TokenKind::Name if self.peek().kind == TokenKind::Sign("(") => self.function(at)?,
            TokenKind::Name => self.name(at)?,
            _ => {
                let inner = self.nested(|parser| parser.level(0))?;
                return self.close(at).map(|()| inner);
            }
        }))
    }
}

/// `left` and `right` as `facing` has them.
pub(crate) fn facing_sign(word: &str) -> Option<Num> {
    let facing = crate::keys::object::FACINGS.find(word)?;
    Some(if *facing == sim::game::Facing::Left { -Num::ONE } else { Num::ONE })
}
