//! The definitions of objects: their ids, and who extends whom.

use sim::game::ObjectId;

use super::Reader;
use super::fields::{Field, Fields, Member};
use super::partial_object::PartialObject;
use super::values::id_of;
use crate::json::{self, Node};
use crate::keys::object::OBJECT;
use crate::suggest::{quoted, same_word};

/// An object that has a name but has not been read yet.
pub(crate) struct Definition<'a> {
    name: String,
    built_in: Option<Node<'a>>,
    own: Option<Fields<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitState {
    Waiting,
    InChain,
    Done,
}

impl<'a> Reader<'a> {
    /// Learns every id and tag, so that a rule can name an object that is defined after it.
    pub(crate) fn declare_objects(
        &mut self,
        built_ins: Node<'a>,
        game: &Fields<'a>,
    ) -> Vec<Definition<'a>> {
        let mut definitions = Vec::new();
        for (name, value) in built_ins.members() {
            self.index.objects.insert(name.name(), ObjectId::new(definitions.len()));
            definitions.push(Definition {
                name: name.name().to_owned(),
                built_in: Some(value),
                own: None,
            });
        }
        for Member { name, value, .. } in self.entries(game.get("objects")) {
            let own = Some(self.fields(value, &OBJECT));
            match self.index.objects.get(&name) {
                Some(id) => definitions[id.index()].own = own,
                None => {
                    self.index.objects.insert(&name, ObjectId::new(definitions.len()));
                    definitions.push(Definition { name, built_in: None, own });
                }
            }
        }
        for (place, definition) in definitions.iter().enumerate() {
            self.source_map.objects.spans.push(definition.own.as_ref().map(|own| own.span));
            let Some(own) = &definition.own else { continue };
            self.declare_own_names(own);
            for tag in own.items("tags").filter_map(|tag| id_of(tag.node)) {
                self.index.tags.insert(&tag, ());
            }
            if let Some(field) = own.get("id")
                && let Some(id) = self.name(field).filter(|id| *id != definition.name)
                && !self.index.objects.insert(&id, ObjectId::new(place))
            {
                self.report.error(
                    field.span(),
                    format!("another object already has the id {}", quoted(&id)),
                );
            }
        }
        definitions
    }

    /// Reads each definition after its parent. Gives back the `locations`, in the order written.
    pub(crate) fn objects(&mut self, definitions: &[Definition<'a>]) -> Vec<(ObjectId, Field<'a>)> {
        let parents: Vec<Option<usize>> =
            definitions.iter().map(|definition| self.parent(definition)).collect();
        let mut states = vec![VisitState::Waiting; definitions.len()];
        let mut partials = vec![PartialObject::default(); definitions.len()];
        for first in 0..definitions.len() {
            let mut chain = Vec::new();
            let mut next = Some(first);
            while let Some(place) = next.filter(|place| states[*place] == VisitState::Waiting) {
                states[place] = VisitState::InChain;
                chain.push(place);
                next = parents[place];
            }
            if let Some(again) = next.filter(|place| states[*place] == VisitState::InChain) {
                let cycle = chain.iter().skip_while(|place| **place != again);
                self.report_cycle(&cycle.map(|place| &definitions[*place]).collect::<Vec<_>>());
            }
            for place in chain.into_iter().rev() {
                self.own_names.owner = Some(ObjectId::new(place));
                partials[place] = self
                    .partial(&definitions[place], parents[place].map(|parent| &partials[parent]));
                partials[place].parent = parents[place].map(ObjectId::new);
                states[place] = VisitState::Done;
            }
        }
        self.own_names.owner = None;
        for partial in partials {
            self.add_object(partial);
        }
        (0..definitions.len()).for_each(|place| self.add_states(ObjectId::new(place)));
        let own = definitions.iter().enumerate().filter_map(|(place, definition)| {
            Some((ObjectId::new(place), definition.own.as_ref()?.get("locations")?))
        });
        let mut locations: Vec<_> = own.collect();
        locations.sort_by_key(|(_, field)| field.span());
        locations
    }

    fn parent(&mut self, definition: &Definition) -> Option<usize> {
        let parent = self.object_id(definition.own.as_ref()?.get("extends")?)?;
        let is_itself = self.index.objects.get(&definition.name) == Some(parent);
        (!is_itself || definition.built_in.is_none()).then_some(parent.index())
    }

    fn report_cycle(&mut self, cycle: &[&Definition]) {
        const MOST_NAMED: usize = 8;
        let mut names: Vec<String> =
            cycle.iter().take(MOST_NAMED).map(|link| quoted(&link.name)).collect();
        names.extend((cycle.len() > MOST_NAMED).then(|| "…".to_owned()));
        names.push(quoted(&cycle[0].name));
        if let Some(extends) = cycle[0].own.as_ref().and_then(|own| own.get("extends")) {
            self.report.error(
                extends.span(),
                format!("\"extends\" goes round in a cycle: {}", names.join(" → ")),
            );
        }
    }

    fn partial(
        &mut self,
        definition: &Definition,
        parent: Option<&PartialObject>,
    ) -> PartialObject {
        let mut partial = PartialObject::child_of(parent, &definition.name);
        if let Some(node) = definition.built_in.filter(|_| parent.is_none()) {
            let fields = self.fields(node, &OBJECT);
            self.apply(&mut partial, &fields);
            partial.built_in_art = Some(definition.name.clone());
        }
        if let Some(own) = &definition.own {
            partial.second_id = own.get("id").and_then(|id| id_of(id.node)).map(Into::into);
            self.apply(&mut partial, own);
        }
        partial
    }

    /// An object like `base`, under the same id, with some keys replaced. A value that doesn't fit
    /// its key is passed over, and that key is given back with the cause.
    pub(crate) fn variant<'k>(
        &mut self,
        base: ObjectId,
        overrides: &'k [(String, serde_json::Value)],
    ) -> (ObjectId, Vec<(&'k str, String)>) {
        let (mut partial, mut misfits) = (None, Vec::new());
        for (name, value) in overrides {
            if ["extends", "id", "locations"].iter().any(|fixed| same_word(fixed, name)) {
                misfits.push((name.as_str(), "that key can only be set in `objects`".to_owned()));
                continue;
            }
            let mut changed = partial.as_ref().unwrap_or(&self.partials[base.index()]).clone();
            let trial = self.report.begin_trial();
            let file =
                self.report.add_file("a map", serde_json::json!({ name: value }).to_string());
            if let Some(document) = json::parse(file, self.report) {
                let fields = self.fields(document.root(), &OBJECT);
                self.apply(&mut changed, &fields);
            }
            match self.report.end_trial(trial) {
                Ok(()) => partial = Some(changed),
                Err(cause) => misfits.push((name, cause)),
            }
        }
        let variant = partial.map(|partial| self.add_object(partial));
        (variant.inspect(|variant| self.add_states(*variant)).unwrap_or(base), misfits)
    }
}
