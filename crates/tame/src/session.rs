//! A game on a save file: the offer to load, the write after every step, and what to do if it fails.

use std::path::Path;

use creature::{Arena, Choice, Master, Menu, Reply, Request, Rules, Ties, World, counted};
use saves::{FileError, Save, SaveFile};

use crate::pound::Courier;
use crate::{Game, Pound, Step};

pub struct Session {
    rules: Rules,
    seed: u64,
    file: SaveFile,
    save: Save,
    question: Question,
    courier: Option<Courier>,
    /// The day on which the pound was last tried.
    errand_day: Option<i64>,
    /// What to tell when a face next opens.
    news: Step,
}

enum Question {
    Load,
    World,
    /// The face has closed, so that a level can be played.
    Trail,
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
        let news = Step::default();
        Ok(Self { rules, seed, file, save, question, courier: None, errand_day: None, news })
    }

    /// Locks and loads a save that must exist, for play in a level.
    pub fn for_outing(path: &Path, rules: Rules, seed: u64) -> Result<Self, FileError> {
        let mut session = Self::open(path, rules, seed)?;
        if !matches!(std::mem::replace(&mut session.question, Question::World), Question::Load) {
            session.save = Save::read(path, &session.rules, seed)?;
        }
        Ok(session)
    }

    pub fn with_pound(self, pound: Box<dyn Pound>) -> Self {
        Self { courier: Some(Courier::new(pound)), ..self }
    }

    pub fn ties(&self) -> &Ties {
        self.save.world.ties()
    }

    /// Sends the eggs that wait and takes news of the pets, if the pound can be reached.
    pub fn run_errands(&mut self) -> Step {
        self.errand_day = Some(self.save.world.day);
        let Some(courier) = &mut self.courier else { return Step::default() };
        let story = courier.run_errands(&mut self.save.world, &self.rules);
        if story.is_empty() { Step::default() } else { Step { story, ..self.write() } }
    }

    /// Saves what a level has made of the master, with the keys of the eggs found there.
    pub fn keep(&mut self, master: Master, eggs: Vec<String>, story: &[String]) -> Step {
        self.save.world.keep_from_level(master, story);
        self.save.world.ties_mut().eggs.extend(eggs);
        self.write()
    }

    /// True if the face closed because the player chose the action Trail.
    pub fn wants_trail(&self) -> bool {
        matches!(self.question, Question::Trail)
    }

    pub fn reach_on_trail(&mut self, level: Option<String>) {
        self.save.world.ties_mut().trail = level;
    }

    /// Takes whether a level was played, which spends the day, or else why none could be.
    pub fn return_from_trail(&mut self, played: Result<bool, String>) {
        let story = match played {
            Ok(true) => self.save.world.return_from_trail(&self.rules),
            _ => Vec::new(),
        };
        let refusal = played.err().map(Step::notice).unwrap_or_default();
        self.news = Step { story, ..self.write() }.then(refusal).then(self.run_errands());
    }

    /// Where the game is saved, if one was played. An error if its last step could not be saved.
    pub fn close(mut self) -> Result<Option<String>, FileError> {
        match self.question {
            Question::Load => return Ok(None),
            Question::World | Question::Trail => {}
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
        self.write().then(self.daily_errands())
    }

    fn daily_errands(&mut self) -> Step {
        let world = &self.save.world;
        let is_due = world.is_day_menu() && self.errand_day != Some(world.day);
        if is_due { self.run_errands() } else { Step::default() }
    }

    fn visit_pound(&mut self) -> Step {
        let Some(courier) = &mut self.courier else {
            return Step::notice("There is no pound to go to.".into());
        };
        let (story, notices) = courier.visit(&mut self.save.world, &self.rules);
        Step { story, notices, request: None }.then(self.write())
    }

    fn play(&mut self, answer: &str) -> Step {
        match self.save.world.answer(answer, &self.rules) {
            Some(Reply { story, request: None }) => {
                Step { story, ..self.write() }.then(self.daily_errands())
            }
            Some(Reply { request: Some(Request::Pound), .. }) => self.visit_pound(),
            Some(Reply { request: Some(Request::Trail), .. }) => {
                self.question = Question::Trail;
                Step { request: Some(Request::Trail), ..Step::default() }
            }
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
        matches!(self.question, Question::World | Question::Trail).then_some(&self.save.world)
    }

    fn arena(&self) -> Option<&Arena> {
        self.world()?.arena()
    }

    fn opening(&mut self) -> Step {
        let World { master, day, .. } = &self.save.world;
        if !matches!(self.question, Question::Load) {
            return std::mem::take(&mut self.news);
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
            Question::World | Question::Trail => self.save.world.menu(&self.rules),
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
            (Question::World | Question::Trail, _) => self.play(answer),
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
