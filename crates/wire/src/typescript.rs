//! `web/src/game/messages.ts` is made from the types of the JSON messages and assets.
//! `UPDATE=1 cargo test -p broodling-wire` writes it anew.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::asset::{LevelScenery, Sheet};
use crate::{GameState, Hello, PageMessage, ServerMessage};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/game/messages.ts");
const HEADING: &str = "// Made by crates/wire/src/typescript.rs. Don't edit it by hand.\n";

/// Declares each type that it visits, and all that those are made of.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a path. A list or a number needs no declaration.
        if T::output_path().is_none() {
            return T::visit_generics(self);
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        let declaration = format!("\n{}export {declaration}\n", T::docs().unwrap_or_default());
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

fn typescript() -> String {
    // `JSON.parse` makes no `bigint`.
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, by_name: BTreeMap::new() };
    types.visit::<(GameState, Hello, PageMessage, ServerMessage, Sheet, LevelScenery)>();
    let format = format!("\nexport const PROGRESS_FORMAT = {};\n", host::PROGRESS_FORMAT);
    let text: String =
        [HEADING.to_owned(), format].into_iter().chain(types.by_name.into_values()).collect();
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_pages_types_are_the_engines() {
    let wanted = typescript();
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(FILE, &wanted).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(
        committed.lines().eq(wanted.lines()),
        "messages.ts is out of date; run `UPDATE=1 cargo test -p broodling-wire`"
    );
}
