//! The TypeScript types of what Rust tells a page. Only tests use this.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// Declares each type that it is given, and all that those are made of.
pub struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Default for Declarations {
    fn default() -> Self {
        // `JSON.parse` makes no `bigint`.
        Self { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() }
    }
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

impl Declarations {
    /// Returns how TypeScript spells the type.
    pub fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    /// Fails unless the file is `opening` and then the declarations. `UPDATE=1` first writes it so.
    pub fn check_file(self, file: &str, opening: &str, package: &str) {
        let text: String =
            [opening.to_owned()].into_iter().chain(self.by_name.into_values()).collect();
        let wanted: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        if std::env::var_os("UPDATE").is_some() {
            std::fs::write(file, &wanted).expect("the pages' folder can be written");
        }
        let committed = std::fs::read_to_string(file).unwrap_or_default();
        assert!(
            committed.lines().eq(wanted.lines()),
            "{file} is out of date; run `UPDATE=1 cargo test -p {package}`"
        );
    }
}
