//! The functions of an expression, and what each takes.

use std::ops::Range;

use sim::game::{Binary, Target, Term};

use super::parser::{Parser, binary, unary};
use super::tokens::{Token, TokenKind};
use super::{Mistake, Scope};
use crate::keys::Vocabulary;
use crate::keys::expression::{FUNCTIONS, Function};
use crate::keys::movement::ABILITIES;
use crate::read::values::normalise_name;
use crate::suggest::quoted;

impl Parser<'_, '_> {
    /// `at` is its name, and the next token is its bracket.
    pub(super) fn function(&mut self, at: Range<usize>) -> Result<Term, Mistake> {
        let name = &self.text[at.clone()];
        let Some(&(function, example, _)) = FUNCTIONS.find(name) else {
            let message = format!("no function is called {}", quoted(name));
            return Err(self.unknown(at, message, name, &FUNCTIONS.words()));
        };
        let misused = || Mistake {
            at: at.clone(),
            message: format!("{} is written like {example}", quoted(name)),
        };
        Ok(match function {
            Function::Unary(operator) => {
                let [value] = self.list(Self::expression)?.try_into().map_err(|_| misused())?;
                unary(operator, value)
            }
            Function::OfMany(operator) => {
                let values = Some(self.list(Self::expression)?).filter(|values| values.len() > 1);
                let all = values.into_iter().flatten().reduce(|a, b| binary(operator, a, b));
                all.ok_or_else(misused)?
            }
            Function::Clamp => {
                let [value, least, most] =
                    self.list(Self::expression)?.try_into().map_err(|_| misused())?;
                binary(Binary::Min, binary(Binary::Max, value, least), most)
            }
            Function::Random => {
                let ends = self.list(Self::expression)?.try_into().map_err(|_| misused())?;
                if self.reader.expressions.scope != Scope::Rule {
                    let message =
                        "\"random\" only works in a rule; let a rule set a variable to it";
                    return Err(Mistake { at, message: message.into() });
                }
                Term::Random(Box::new(ends))
            }
            Function::Count => {
                let [(name, at)] = self.list(Self::word)?.try_into().map_err(|_| misused())?;
                Term::Count(self.group(&name, at, &[])?)
            }
            Function::Can => {
                let [(name, at)] = self.list(Self::word)?.try_into().map_err(|_| misused())?;
                let message = format!("no ability is called {}", quoted(&name));
                let ability = ABILITIES.find(&name);
                Term::Can(
                    *ability.ok_or_else(|| self.unknown(at, message, &name, &ABILITIES.words()))?,
                )
            }
            Function::Distance => Term::Distance(self.ends()?.ok_or_else(misused)?),
            Function::Angle => Term::Angle(self.ends()?.ok_or_else(misused)?),
        })
    }

    /// What is between the brackets that come next.
    fn list<T>(&mut self, read: fn(&mut Self) -> Result<T, Mistake>) -> Result<Vec<T>, Mistake> {
        let (opening, mut items) = (self.peek().at, Vec::new());
        self.next += 1;
        while self.peek().kind != TokenKind::Sign(")") && (items.is_empty() || self.take(",")) {
            items.push(self.nested(read)?);
        }
        self.close(opening).map(|()| items)
    }

    /// A name, which needs quotes only if it has a space or a sign in it.
    fn word(&mut self) -> Result<(String, Range<usize>), Mistake> {
        let Token { kind, at } = self.peek();
        let word = match kind {
            TokenKind::Quoted => self.unquoted(at.clone()),
            TokenKind::Name | TokenKind::Number => {
                normalise_name(&self.text[at.clone()]).into_owned()
            }
            TokenKind::Sign(_) | TokenKind::End => return Err(self.expected("a name")),
        };
        self.next += 1;
        Ok((word, at))
    }

    fn ends(&mut self) -> Result<Option<[Target; 2]>, Mistake> {
        let ends = self.list(Self::word)?.into_iter().map(|(name, at)| self.who(&name, at));
        Ok(ends.collect::<Result<Vec<_>, _>>()?.try_into().ok())
    }
}
