//! A game on a save file: the offer to load, the write after every step, and what to do if it fails.

use std::path::Path;

use creature::{Arena, Choice, Master, Menu, Reply, Request, Rules, World, counted};
use saves::{FileError, Save, SaveFile};

use crate::{Game, Step};

pub struct Session {
    rules: Rules,
    seed: u64,
    file: SaveFile,
    save: Save,
    question: Question,
}

enum Question {
    Load,
    World,
    /// The last write failed. The game waits in memory until it can be saved.
    Trouble(FileError),
    Elsewhere(FileError),
}

impl Session {
    /// Locks the save, and reads it if it exists. Nothing is written yet.
    pub fn open(path: &Path, rules: Rules, seed: u64) -> Result<Self, FileError> {
        let mut file = SaveFile::open(path)?;
        let (save, question) = match file.load(&rules, seed)? {
            Some(save) => (save, Question::Load),
            None => (Save::new(World::new(seed, &rules)), Question::World),
        };
        Ok(Self { rules, seed, file, save, question })
    }

    /// Where the game is saved, if one was played. An error if its last step could not be saved.
    pub fn close(mut self) -> Result<Option<String>, FileError> {
        match self.question {
            Question::Load => return Ok(None),
            Question::World => {}
            Question::Trouble(_) | Question::Elsewhere(_) => self.file.write(&self.save)?,
        }
        Ok(self.save.world.has_begun().then(|| self.file.name().display().to_string()))
    }

    fn write(&mut self) -> Step {
        self.question = Question::World;
        if !self.save.world.has_begun() {
            return Step::default();
        }
        let kept =
            self.file.keeps_as().and_then(Path::file_name).map(|name| name.display().to_string());
        match self.file.write(&self.save) {
            Ok(()) => kept.map_or_else(Step::default, |name| {
                Step::notice(format!("The earlier save is kept as {name}."))
            }),
            Err(error) => self.report(error),
        }
    }

    fn report(&mut self, error: FileError) -> Step {
        let step = Step::notice(format!("Not saved! {error}."));
        self.question = Question::Trouble(error);
        step
    }

    fn start(&mut self, loads: bool) -> Step {
        if loads {
            self.save.world.resume(&self.rules);
        } else {
            self.file.set_aside();
            self.save = Save::new(World::new(self.seed, &self.rules));
        }
        self.write()
    }

    fn play(&mut self, answer: &str) -> Step {
        match self.save.world.answer(answer, &self.rules) {
            Some(Reply { story, request: None }) => Step { story, ..self.write() },
            Some(Reply { story, request }) => Step { story, request, notices: Vec::new() },
            None => Step::default(),
        }
    }

    fn move_to(&mut self, path: &Path) -> Step {
        match SaveFile::open(path) {
            Ok(file) => {
                self.file = file;
                self.file.set_aside();
                self.write()
            }
            Err(error) => self.report(error),
        }
    }
}

impl Game for Session {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn master(&self) -> &Master {
        &self.save.world.master
    }

    fn world(&self) -> Option<&World> {
        matches!(self.question, Question::World).then_some(&self.save.world)
    }

    fn arena(&self) -> Option<&Arena> {
        self.world()?.arena()
    }

    fn opening(&mut self) -> Step {
        let World { master, day, .. } = &self.save.world;
        if !matches!(self.question, Question::Load) {
            return Step::default();
        }
        let creatures = counted(master.collection.len() as i64, "creature");
        let file = self.file.name().display();
        Step::notice(format!("{file} holds {}'s game: day {day}, {creatures}.", master.name))
    }

    fn menu(&self) -> Menu {
        match &self.question {
            Question::Load => {
                let mut menu = Menu::yes_or_no("Load the saved game?");
                menu.choices[1].hint =
                    "Begin anew. The old save is kept under another name.".into();
                menu
            }
            Question::World => self.save.world.menu(&self.rules),
            Question::Trouble(_) => {
                let choices =
                    [("retry", "Try again"), ("move", "Save elsewhere"), ("quit", "Quit")];
                let text = "The last step is not saved yet. What now?";
                Menu::new(text, choices.map(|(id, label)| Choice::new(id, label)))
            }
            Question::Elsewhere(_) => Menu::new("Save to which file?", []),
        }
    }

    fn answer(&mut self, answer: &str) -> Step {
        match (std::mem::replace(&mut self.question, Question::World), answer.trim()) {
            (Question::Load, answer) => self.start(answer == "yes"),
            (Question::World, _) => self.play(answer),
            (Question::Trouble(error), "move") => {
                self.question = Question::Elsewhere(error);
                Step::default()
            }
            (Question::Trouble(error), "quit") => {
                Step { request: Some(Request::Quit), notices: Vec::new(), ..self.report(error) }
            }
            (Question::Trouble(_), _) => self.write(),
            (Question::Elsewhere(error), "") => self.report(error),
            (Question::Elsewhere(_), path) => self.move_to(Path::new(path)),
        }
    }
}
