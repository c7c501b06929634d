//! Where a value that is not written comes from: a parent, a built-in object, a theme or a type.

use std::collections::HashMap;

use content::keys::game::{GAME, THEME};
use content::keys::object::{INHERITANCE, OBJECT};
use content::keys::{Key, Shape};
use content::syntax::{BUILT_IN_OBJECTS, DEFAULT_LEGEND, id_of, number_of, usual_background};
use serde_json::Value;
use sim::Num;
use sim::game::{Collidable, Expr, Facing, Object};

use super::hud;
use super::place::{Context, Layer, Place, Source, key_of, object_of, parsed};
use crate::{Cursor, Step};

/// A longer chain of `extends`, or a cycle, is followed no further.
const MOST_PARENTS: usize = 64;
/// The keys that add to what they inherit. Every other replaces it.
const ADDING_KEYS: [&str; 7] =
    ["variables", "states", "dash", "wallJump", "physics", "legend", "objects"];

fn built_in_objects() -> Cursor<'static> {
    Cursor::new(Some(parsed(BUILT_IN_OBJECTS)), GAME.key("objects").shape)
}

impl<'d> Context<'d> {
    /// An object's own name and its definition in this game, by either of its ids.
    pub(super) fn definition(&self, id: &str) -> (String, Cursor<'d>) {
        let objects = self.objects.get_or_init(|| {
            let mut objects = HashMap::new();
            for (step, object) in Cursor::root(self.document).get("objects").children() {
                let name = key_of(&step).to_owned();
                if let Some(second) = object.get("id").given().and_then(id_of) {
                    objects.entry(second.into_owned()).or_insert((name.clone(), object));
                }
                objects.insert(name.clone(), (name, object));
            }
            objects
        });
        let unwritten = || (id.to_owned(), Cursor::new(None, Shape::Table(&OBJECT)));
        objects.get(id).cloned().unwrap_or_else(unwritten)
    }

    /// An object's own definition, and then those that it extends.
    fn family(&self, id: &str) -> Vec<Layer<'d>> {
        let (mut layers, mut id) = (Vec::new(), id.to_owned());
        while layers.len() < MOST_PARENTS {
            let (name, own) = self.definition(&id);
            layers.push((Source::Inherited(name.clone()), own));
            match own.get("extends").given().and_then(id_of).filter(|parent| *parent != name) {
                Some(parent) => id = parent.into_owned(),
                None => {
                    let source = Source::BuiltIn(format!("the built-in {name}"));
                    layers.push((source, built_in_objects().get(name)));
                    break;
                }
            }
        }
        layers
    }

    /// As the game last loaded.
    pub(super) fn loaded_object(&self, id: &str) -> Option<&Object> {
        self.edition.as_ref()?.game.objects.iter().find(|object| object.id == id)
    }

    /// The name that the rest of the studio shows for a level, if it has one.
    pub(super) fn level_name(&self, id: &str) -> Option<&str> {
        self.edition.as_ref()?.game.levels.iter().find(|level| level.id == id)?.name.as_deref()
    }

    pub(super) fn sprite_of(&self, id: &str) -> Option<usize> {
        Some(self.loaded_object(id)?.sprite?.index())
    }
}

impl<'d> Place<'d> {
    /// Whether this key of it is taken from what is behind it.
    pub(super) fn lets_through(&self, key: Option<&'static Key>) -> bool {
        let Some(key) = key else { return self.adds_up };
        self.adds_up
            && match self.shown.shape {
                Shape::Table(table) if table.name == "level" => {
                    THEME.keys().any(|shared| shared.name == key.name)
                }
                _ => !["locations", "id", "extends"].contains(&key.name),
            }
    }

    /// Puts behind it whatever it inherits by being where it is.
    pub(super) fn inherit(&mut self) {
        let (context, root) = (self.context, Cursor::root(self.context.document));
        let game = || (Source::Inherited("the game".into()), root);
        self.adds_up = ADDING_KEYS.contains(&self.key_name()) && self.table_name() != "controls";
        let keys: Vec<&str> = self.path.iter().take(5).map(key_of).collect();
        let layers = match keys[..] {
            ["objects"] => vec![(Source::BuiltIn("the engine".into()), built_in_objects())],
            ["objects", id] => context.family(id).split_off(1),
            ["objects", id, "locations", _] => context.family(id),
            ["objects", id, "states", _] => {
                // A state is inherited whole, and is then laid over this object.
                let inherited = self.behind.iter().find(|(_, state)| state.given().is_some());
                if let Some((source, state)) = inherited.filter(|_| self.shown.given().is_none()) {
                    (self.source, self.shown.node) = (source.clone(), state.node);
                }
                context.family(id)
            }
            ["levels", _] => {
                let theme = self.shown.get("theme").given().and_then(id_of).map(|name| {
                    (Source::Inherited(format!("the theme {name}")), root.get("themes").get(&*name))
                });
                theme.into_iter().chain([game()]).collect()
            }
            ["themes", _] => vec![game()],
            ["hud"] => return self.default_to(&hud::usual_lines(context)),
            ["background"] | ["levels" | "themes", _, "background"] => {
                return self.default_to(&usual_background().to_string());
            }
            ["legend"] | [_, _, "legend"] if self.key().is_some() => {
                let pairs = DEFAULT_LEGEND.map(|(symbol, word)| (symbol.into(), word.into()));
                return self.default_to(&Value::Object(pairs.into_iter().collect()).to_string());
            }
            _ => return,
        };
        (self.behind, self.adds_up) = (layers, true);
    }

    /// Spells out a default that the table only describes, so that a change to it keeps the rest.
    fn default_to(&mut self, json: &str) {
        self.behind.push((Source::Default, Cursor { node: Some(parsed(json)), ..self.shown }));
    }

    /// The rules that `"inherited"` stands for in this list.
    pub(super) fn inherited_rules(&self) -> Vec<Layer<'d>> {
        let mut rules: Vec<Layer> = Vec::new();
        for (source, list) in self.behind.iter().rev().filter(|(_, list)| list.node.is_some()) {
            let mut parents = std::mem::take(&mut rules);
            for (_, rule) in list.children() {
                match inheritance_of(rule) {
                    Some(true) => rules.append(&mut parents),
                    Some(false) => {}
                    None => rules.push((source.clone(), rule)),
                }
            }
        }
        rules
    }

    /// Whose rules this list takes the place of, if it does.
    pub(super) fn dropped_source(&self) -> Option<String> {
        let keeps = |(_, item): &(Step, Cursor)| inheritance_of(*item) == Some(true);
        if self.shown.node.is_none() || self.entries().iter().any(keeps) {
            return None;
        }
        Some(self.inherited_rules().first()?.0.name()?.to_owned())
    }

    /// The plain value that holds here, with a built-in length scaled to the game's tiles.
    pub(super) fn holding(&self) -> Option<String> {
        let is_authors = matches!(self.source, Source::Written | Source::Inherited(_));
        let Some(node) = self.node() else { return self.figure_by_type() };
        let scales = !is_authors && self.shown.shape.range().is_some_and(|range| range.scales);
        match number_of(node) {
            Ok(number) if scales => {
                self.figure_by_type().or_else(|| Some(self.scaled(number).to_string()))
            }
            _ => node.scalar().map(str::to_owned),
        }
    }

    /// A figure that is given for a tile size of 16.
    pub(super) fn scaled(&self, figure: Num) -> Num {
        let tile_size = self.context.edition.as_ref().map_or(16, |it| it.game.tile_size);
        figure * Num::ratio(tile_size.into(), 16)
    }

    /// What the loader made of a key that depends on an object's type.
    fn figure_by_type(&self) -> Option<String> {
        let is_an_objects = ["object", "state", "location"].contains(&self.table_name());
        let object =
            self.context.loaded_object(object_of(&self.path).filter(|_| is_an_objects)?)?;
        let object = match &self.path[..] {
            [_, _, list, Step::Key(state), _] if key_of(list) == "states" => {
                let game = &self.context.edition.as_ref()?.game;
                let is_it = |(id, _): &&(sim::game::StateId, _)| game.states[id.index()] == *state;
                &game[object.states.iter().find(is_it)?.1]
            }
            _ => object,
        };
        let fixed = |figure| if let Expr::Fixed(number) = figure { Some(number) } else { None };
        Some(match self.key_name() {
            "width" => object.size.width.to_string(),
            "height" => object.size.height.to_string(),
            "speed" => fixed(object.speed)?.to_string(),
            "gravity" => fixed(object.gravity)?.to_string(),
            "collidable" => (object.collidable != Collidable::No).to_string(),
            "facing" => if object.facing == Facing::Left { "left" } else { "right" }.to_owned(),
            _ => return None,
        })
    }
}

/// Whether an item of a list of rules keeps the parent's or drops them. `None` for a rule.
pub(super) fn inheritance_of(item: Cursor) -> Option<bool> {
    INHERITANCE.find(item.node?.text()?).copied()
}
