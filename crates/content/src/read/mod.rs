//! From JSON to the checked game. Reading goes on past an error, with the default in place of
//! what was refused, so that one pass finds every problem.

mod actions;
mod behaviours;
mod buttons;
mod camera;
mod conditions;
pub(crate) mod controls;
mod creatures;
pub(crate) mod dialogs;
mod effects;
mod expressions;
pub(crate) mod fields;
mod interface;
pub(crate) mod legend;
pub(crate) mod levels;
mod locations;
mod movement;
pub(crate) mod names;
mod objects;
mod own_names;
pub(crate) mod partial_object;
mod rooms;
mod rows;
mod rules;
mod scripts;
mod sounds;
mod states;
mod steps;
mod stored_names;
mod templates;
mod themes;
pub(crate) mod values;
mod variables;
mod warnings;

use project::{Project, ProjectFile};
use sim::game::{Size, TileDefinition};
use sim::{Game, Num};

use self::fields::{Fields, peek};
use self::partial_object::PartialObject;
use crate::art::files::Decoding;
use crate::art::{self, Art};
use crate::files::add_text;
use crate::json::{self, Node};
use crate::keys::game::{FORMAT, GAME, VIEW};
use crate::report::{FileId, Report, Span};
use crate::source_map::SourceMap;

/// Their definitions, as a game would write them in its `objects`.
pub const BUILT_IN_OBJECTS: &str = include_str!("../../assets/objects.json");

pub(crate) struct Reader<'a> {
    pub game: Game,
    pub report: &'a mut Report,
    pub project: &'a mut Project,
    pub source_map: &'a mut SourceMap,
    pub art: Art<'a>,
    pub decoding: &'a mut Decoding,
    pub index: names::NameIndex,
    pub maps: crate::map::Maps,
    variables: variables::Variables,
    own_names: own_names::OwnNames,
    expressions: expressions::Expressions,
    sounds: sounds::Sounds,
    /// One for each of the game's objects.
    partials: Vec<PartialObject>,
    totals: Totals,
    built_in_files: [FileId; 2],
}

/// How much of each limit for a whole game has been used.
#[derive(Default)]
struct Totals {
    cells: u64,
    placements: usize,
    inherited: usize,
}

/// The game is whole only if `report` has no error. `name` is its title if it gives none.
pub(crate) fn game(
    project: &mut Project,
    main: ProjectFile,
    name: &str,
    report: &mut Report,
    source_map: &mut SourceMap,
    decoding: &mut Decoding,
) -> Option<Game> {
    let file_name = text::printable(&main.path);
    let (main_file, text) = add_text(&project.shown(&main.path), main.bytes, report)?;
    source_map.add_file(main_file, main.path, text);
    source_map.main_file = Some(main_file);
    let document = json::parse(main_file, report)?;
    if is_too_new(document.root(), report) {
        return None;
    }
    let objects_file = report.add_file("the built-in objects", BUILT_IN_OBJECTS);
    let art_file = report.add_file("the built-in art", art::BUILT_IN);
    let (built_in_objects, built_in_art) =
        (json::parse(objects_file, report)?, json::parse(art_file, report)?);
    let mut reader = Reader {
        game: Game {
            title: text::printable(name),
            conducts: vec![Vec::new()],
            tiles: TileDefinition::plain_ones(),
            ..Game::default()
        },
        report,
        project,
        source_map,
        decoding,
        art: Art::default(),
        index: names::NameIndex::default(),
        maps: crate::map::Maps::default(),
        variables: variables::Variables::default(),
        own_names: own_names::OwnNames::default(),
        expressions: expressions::Expressions::default(),
        sounds: sounds::Sounds::default(),
        partials: Vec::new(),
        totals: Totals::default(),
        built_in_files: [objects_file, art_file],
    };
    reader.read(document.root(), built_in_objects.root(), built_in_art.root());
    reader.place_rule_labels(&file_name);
    let Reader { game, index, .. } = reader;
    source_map.objects.ids = index.objects;
    source_map.levels.ids = index.levels;
    source_map.dialogs.ids = index.dialogs;
    Some(game)
}

/// The rest of a newer game would only give misleading errors.
fn is_too_new(root: Node, report: &mut Report) -> bool {
    let newer =
        |node: &Node| values::number_of(*node).is_ok_and(|format| format > Num::whole(FORMAT));
    let Some(format) = peek(root, "format").filter(newer) else { return false };
    let message = format!(
        "this game is in format {}, which is newer than the format {FORMAT} that this Broodling reads; update Broodling",
        format.name()
    );
    report.error(format.span(), message);
    true
}

impl<'a> Reader<'a> {
    fn read(&mut self, root: Node<'a>, built_in_objects: Node<'a>, built_in_art: Node<'a>) {
        let game = self.fields(root, &GAME);
        self.declare_variables(&game);
        self.basics(&game);
        self.progress_keys(&game);

        // Names first, since anything may refer to anything.
        self.declare_art(built_in_art, &game);
        self.declare_sounds(&game);
        let objects = self.declare_objects(built_in_objects, &game);
        let dialogs = self.declare_dialogs(&game);
        let levels = self.declare_levels(&game);
        let scripts = self.declare_scripts(&game);

        let locations = self.objects(&objects);
        self.dialogs(dialogs);
        self.triggers(&game);
        self.scripts(&scripts);
        self.game.party = self.each(game.get("party"), Self::object_id);
        self.interface(&game);
        self.levels(&game, &levels);
        self.locations(locations);
        self.creatures(&game);
        self.fill_groups();
        self.check_own_names();
        self.tell_rules_apart();
        self.check_animation_names();
        if self.report.error_count() == 0 {
            self.warn_of_unplayable_levels(&levels);
            self.warn_of_odd_exits(&levels);
        }
    }

    fn basics(&mut self, game: &Fields) {
        self.optional_number(game, "format");
        if let Some(title) = game.get("title").and_then(|title| self.label(title)) {
            self.game.title = title;
        }
        self.game.tile_size = self.number_or_default(game, "tileSize").round() as u32;
        self.game.players = self.number_or_default(game, "players").round() as u8;
        self.game.switching = self.boolean_or_default(game, "switching");
        let view = self.inner_fields(game.get("view"), &VIEW, game.span);
        let [width, height] = ["width", "height"].map(|side| self.number_or_default(&view, side));
        self.game.view = Size { width, height };
        self.declare_buttons(game.get("buttons"));
        self.game.controls = self.controls(game.get("controls"));
    }

    pub(crate) fn is_built_in(&self, span: Span) -> bool {
        self.built_in_files.contains(&span.file)
    }

    /// An entry's id and where it was written. Without one, its place in its list is its id.
    fn id_or_place(&mut self, fields: &Fields, key: &str, place: usize) -> (String, Span) {
        let given =
            fields.get(key).and_then(|field| Some((self.name(field)?.into_owned(), field.span())));
        given.unwrap_or_else(|| ((place + 1).to_string(), fields.span))
    }
}
