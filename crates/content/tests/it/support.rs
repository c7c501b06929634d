//! Tiny games through a few helpers.

use std::fs;
use std::path::Path;

use bitmap::Bitmap;
use broodling_content::{Loaded, Origin, Problem, load};
use sim::game::{Action, Expr, Object, Rule, Tile};
use sim::{Game, Num};

pub(crate) const LEVEL: &str = "levels: [{rows: ['@ F', '###']}]";

/// A game with these keys and, unless they give some, one small level.
pub(crate) fn whole(keys: &str) -> String {
    if keys.contains("levels") { format!("{{{keys}}}") } else { format!("{{{LEVEL}, {keys}}}") }
}

#[track_caller]
pub(crate) fn game(keys: &str) -> Game {
    broodling_content::from_json(&whole(keys)).unwrap()
}

#[track_caller]
pub(crate) fn object<'g>(game: &'g Game, id: &str) -> &'g Object {
    game.objects.iter().find(|object| object.id == id).unwrap()
}

/// The kind of each cell of a level.
pub(crate) fn tiles(game: &Game, level: usize) -> Vec<Tile> {
    game.levels[level].ground.tiles.iter().map(|id| game[*id].kind).collect()
}

pub(crate) fn num(text: impl ToString) -> Num {
    text.to_string().parse().unwrap()
}

pub(crate) fn fixed(text: impl ToString) -> Expr {
    num(text).into()
}

pub(crate) fn problems_in(text: &str) -> Vec<Problem> {
    load(&Origin::Text(text.to_owned())).problems
}

pub(crate) fn warnings(keys: &str) -> Vec<String> {
    game(keys);
    problems_in(&whole(keys)).into_iter().map(|problem| problem.message).collect()
}

/// Asserts that a game has just one error, which says `message` and starts where `»` is.
#[track_caller]
pub(crate) fn refuses(marked_keys: &str, message: &str) {
    let marked = whole(marked_keys);
    let column = marked.chars().position(|letter| letter == '»').unwrap() + 1;
    let problems = problems_in(&marked.replace('»', ""));
    let errors: Vec<&Problem> = problems.iter().filter(|problem| problem.is_error()).collect();
    assert!(
        matches!(errors[..], [only] if only.message.contains(message)),
        "{marked}\n{errors:#?}"
    );
    assert_eq!((errors[0].line, errors[0].column), (1, column), "{}", errors[0]);
}

/// Keys in which the object `it` has this rule for a touch.
pub(crate) fn with_rule(rule: &str) -> String {
    format!("objects: {{it: {{tags: 'tag', onCollide: {rule}}}}}")
}

pub(crate) fn first_rule(game: &Game) -> &Rule {
    &game[object(game, "it").on_collide[0]]
}

pub(crate) fn first_action(game: &Game) -> &Action {
    first_rule(game).steps[0].action.options().next().unwrap()
}

/// A game's folder, inside another that holds what the game must not reach.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.path("")).unwrap();
        for (name, bytes) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), bytes).unwrap();
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().canonicalize().unwrap().join(Path::new("quest")).join(name)
    }

    pub(crate) fn load(&self, keys: &str) -> Loaded {
        fs::write(self.path("game.json"), whole(keys)).unwrap();
        load(&Origin::Path(self.path("")))
    }

    #[track_caller]
    pub(crate) fn game(&self, keys: &str) -> Game {
        self.load(keys).into_game().unwrap()
    }

    #[track_caller]
    pub(crate) fn refuses(&self, keys: &str, message: &str) -> Problem {
        let problems = self.load(keys).into_game().map(drop).unwrap_err();
        assert!(problems.0[0].message.contains(message), "{problems}");
        problems.0[0].clone()
    }
}

/// An image in which each pixel's red and green are its x and y.
pub(crate) fn png(width: u32, height: u32) -> Vec<u8> {
    Bitmap::from_fn(width, height, |x, y| [x as u8, y as u8, 0, 255]).to_png().unwrap()
}
