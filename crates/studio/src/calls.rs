//! The table of what a page can call, by name.

use std::collections::BTreeMap;

use editor::{Draft, Gesture, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
#[cfg(test)]
use ts_rs::TS as Typed;
use wasm_bridge::Answer;

use crate::Studio;

/// Only the test that makes the page's types needs to know them.
#[cfg(not(test))]
pub(crate) trait Typed {}
#[cfg(not(test))]
impl<T> Typed for T {}

struct Request<'r> {
    gesture: Option<Gesture>,
    question: &'r [u8],
    attachment: &'r [u8],
}

type Handler = Box<dyn Fn(&mut Studio, Request) -> Answer>;

#[derive(Default)]
pub(crate) struct Calls {
    handlers: BTreeMap<&'static str, Handler>,
    #[cfg(test)]
    types: tests::Types,
}

impl Calls {
    /// A request is a name, a gesture or nothing, JSON and any bytes, with a zero between each two.
    pub(crate) fn answer(&self, studio: &mut Studio, request: &[u8]) -> Answer {
        let mut parts = request.splitn(4, |byte| *byte == 0);
        let [name, gesture, question, attachment] = [(); 4].map(|()| parts.next().unwrap_or(&[]));
        let (name, gesture) = (str::from_utf8(name)?, str::from_utf8(gesture)?.parse().ok());
        let handler = self.handlers.get(name).ok_or_else(|| format!("no call is named {name}"))?;
        handler(studio, Request { gesture, question, attachment })
    }

    /// A call that takes and gives JSON.
    pub(crate) fn json<Q, A>(&mut self, name: &'static str, run: fn(&mut Studio, Q) -> Result<A>)
    where
        Q: DeserializeOwned + Typed + 'static,
        A: Serialize + Typed + 'static,
    {
        self.add::<Q, A>("Calls", name, move |studio, question, _| {
            Ok(serde_json::to_vec(&run(studio, question)?)?)
        });
    }

    /// A call that also takes the bytes attached to its JSON, and gives bytes.
    pub(crate) fn bytes<Q: DeserializeOwned + Typed + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&mut Studio, Q, &[u8]) -> Result<Vec<u8>>,
    ) {
        self.add::<Q, ()>("ByteCalls", name, move |studio, question, request| {
            Ok(run(studio, question, request.attachment)?)
        });
    }

    /// A question about the files as they stand, which changes nothing.
    pub(crate) fn query<Q, A>(&mut self, name: &'static str, run: fn(&Draft, Q) -> Result<A>)
    where
        Q: DeserializeOwned + Typed + 'static,
        A: Serialize + Typed + 'static,
    {
        self.add::<Q, A>("Calls", name, move |studio, question, _| {
            Ok(serde_json::to_vec(&run(&studio.editor.draft(), question)?)?)
        });
    }

    /// A change to the files. `label` is what Undo calls it.
    pub(crate) fn edit<Q, A>(
        &mut self,
        name: &'static str,
        label: &'static str,
        run: fn(&mut Draft, Q) -> Result<A>,
    ) where
        Q: DeserializeOwned + Typed + 'static,
        A: Serialize + Typed + 'static,
    {
        self.add::<Q, A>("Edits", name, move |studio, question, request| {
            let answer =
                studio.editor.edit(label, request.gesture, |draft| run(draft, question))?;
            Ok(serde_json::to_vec(&answer)?)
        });
    }

    /// `interface` is the one that lists it in TypeScript.
    #[cfg_attr(not(test), expect(unused_variables))]
    fn add<Q: DeserializeOwned + Typed + 'static, A: Typed + 'static>(
        &mut self,
        interface: &'static str,
        name: &'static str,
        run: impl Fn(&mut Studio, Q, &Request) -> Answer + 'static,
    ) {
        #[cfg(test)]
        self.types.add::<Q, A>(interface, name);
        let handler = move |studio: &mut Studio, request: Request| {
            run(studio, serde_json::from_slice(request.question)?, &request)
        };
        let earlier = self.handlers.insert(name, Box::new(handler));
        assert!(earlier.is_none(), "two calls are named {name}");
    }
}

#[cfg(test)]
mod tests {
    use super::{BTreeMap, Typed};

    const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/studio/calls.ts");
    const HEADING: &str = "// Made by crates/studio/src/calls.rs. Don't edit it by hand.\n";

    #[derive(Default)]
    pub(super) struct Types {
        declarations: typescript::Declarations,
        interfaces: BTreeMap<&'static str, Vec<String>>,
    }

    impl Types {
        pub(super) fn add<Q: Typed + 'static, A: Typed + 'static>(
            &mut self,
            interface: &'static str,
            name: &str,
        ) {
            let (question, answer) = (self.declarations.add::<Q>(), self.declarations.add::<A>());
            let line = format!("  {name}: {{ question: {question}; answer: {answer} }};\n");
            self.interfaces.entry(interface).or_default().push(line);
        }
    }

    #[test]
    fn the_pages_types_are_those_of_the_calls() {
        let Types { declarations, interfaces } = crate::all_calls().types;
        let mut opening = HEADING.to_owned();
        for (name, lines) in interfaces {
            opening += &format!("\nexport interface {name} {{\n{}}}\n", lines.concat());
        }
        declarations.check_file(FILE, &opening, "broodling-studio");
    }
}
