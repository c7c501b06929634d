//! A game on a save file: the offer to load, the write after every step, and what to do if it fails.

use std::path::Path;

use creature::{
    Arena, Campaign, Choice, FrontEndAction, Links, Master, Menu, Reply, Rules, counted,
};
use saves::{FileError, Save, SaveFile};

use crate::listing;
use crate::pound::PoundSync;
use crate::{Playable, PoundClient, StepReport};

pub struct Session {
    rules: Rules,
    seed: u64,
    file: SaveFile,
    save: Save,
    question: Question,
    pound_sync: Option<PoundSync>,
    /// The day on which the pound was last tried.
    sync_day: Option<i64>,
    /// What to tell when a front end next opens.
    news: StepReport,
}

enum Question {
    Load,
    Campaign,
    /// The front end has closed, so that a level can be played.
    Trail,
    /// The last write failed. The game waits in memory until it can be saved.
    SaveFailed(FileError),
    SaveElsewhere(FileError),
}

impl Session {
    /// Locks the save, and reads it if it exists. Nothing is written yet.
    pub fn open(path: &Path, rules: Rules, seed: u64) -> Result<Self, FileError> {
        let mut file = SaveFile::open(path)?;
        let (save, question) = match file.load(&rules, seed)? {
            Some(save) => (save, Question::Load),
            None => (Save::new(Campaign::new(seed, &rules)), Question::Campaign),
        };
        let news = StepReport::default();
        Ok(Self { rules, seed, file, save, question, pound_sync: None, sync_day: None, news })
    }

    /// Locks and loads a save that must exist, for play in a level.
    pub fn for_level(path: &Path, rules: Rules, seed: u64) -> Result<Self, FileError> {
        let mut session = Self::open(path, rules, seed)?;
        if !matches!(std::mem::replace(&mut session.question, Question::Campaign), Question::Load) {
            session.save = Save::read(path, &session.rules, seed)?;
        }
        Ok(session)
    }

    pub fn with_pound(self, pound: Box<dyn PoundClient>) -> Self {
        Self { pound_sync: Some(PoundSync::new(pound)), ..self }
    }

    pub fn links(&self) -> &Links {
        self.save.campaign.links()
    }

    /// Sends the eggs that wait and takes news of the pets, if the pound can be reached.
    pub fn sync_with_pound(&mut self) -> StepReport {
        // An egg that the file doesn't hold could be found, and sent, a second time.
        if self.is_unsaved() {
            return StepReport::default();
        }
        self.sync_day = Some(self.save.campaign.day);
        let Some(pound_sync) = &mut self.pound_sync else { return StepReport::default() };
        let story = pound_sync.exchange(&mut self.save.campaign, &self.rules);
        if story.is_empty() { StepReport::default() } else { StepReport { story, ..self.write() } }
    }

    /// Saves what a level has made of the master, with the keys of the eggs found there.
    pub fn keep(&mut self, master: Master, eggs: Vec<String>, story: &[String]) -> StepReport {
        self.save.campaign.keep_from_level(master, story);
        self.save.campaign.links_mut().eggs.extend(eggs);
        self.write()
    }

    /// Whether the last write failed, so that the game is ahead of its file.
    pub fn is_unsaved(&self) -> bool {
        matches!(self.question, Question::SaveFailed(_) | Question::SaveElsewhere(_))
    }

    /// Writes the save if the last write failed.
    pub fn retry_write(&mut self) -> StepReport {
        if self.is_unsaved() { self.write() } else { StepReport::default() }
    }

    /// True if the front end closed because the player chose the action Trail.
    pub fn wants_trail(&self) -> bool {
        matches!(self.question, Question::Trail)
    }

    pub fn reach_on_trail(&mut self, level: Option<String>) {
        self.save.campaign.links_mut().trail = level;
    }

    /// Takes whether a level was played, which spends the day, or else why none could be.
    pub fn return_from_trail(&mut self, played: Result<bool, String>) {
        let story = match played {
            Ok(true) => self.save.campaign.return_from_trail(&self.rules),
            _ => Vec::new(),
        };
        self.save.campaign.log_shown(played.as_ref().err());
        let refusal = played.err().map(StepReport::notice).unwrap_or_default();
        self.news = StepReport { story, ..self.write() }.then(refusal).then(self.sync_with_pound());
    }

    /// Where the game is saved, if one was played. An error if its last step could not be saved.
    pub fn close(mut self) -> Result<Option<String>, FileError> {
        match self.question {
            Question::Load => return Ok(None),
            Question::Campaign | Question::Trail => {}
            Question::SaveFailed(_) | Question::SaveElsewhere(_) => self.file.write(&self.save)?,
        }
        Ok(self.save.campaign.has_begun().then(|| self.file.name().display().to_string()))
    }

    fn write(&mut self) -> StepReport {
        self.question = Question::Campaign;
        if !self.save.campaign.has_begun() {
            return StepReport::default();
        }
        let kept =
            self.file.keeps_as().and_then(Path::file_name).map(|name| name.display().to_string());
        match self.file.write(&self.save) {
            Ok(()) => kept.map_or_else(StepReport::default, |name| {
                StepReport::notice(format!("The earlier save is kept as {name}."))
            }),
            Err(error) => self.report(error),
        }
    }

    fn report(&mut self, error: FileError) -> StepReport {
        let step = StepReport::notice(format!("Not saved! {error}."));
        self.question = Question::SaveFailed(error);
        step
    }

    fn start(&mut self, loads: bool) -> StepReport {
        if loads {
            self.save.campaign.resume(&self.rules);
        } else {
            self.file.set_aside();
            self.save = Save::new(Campaign::new(self.seed, &self.rules));
        }
        self.write().then(self.daily_sync())
    }

    fn daily_sync(&mut self) -> StepReport {
        let campaign = &self.save.campaign;
        let is_due = campaign.is_day_menu() && self.sync_day != Some(campaign.day);
        if is_due { self.sync_with_pound() } else { StepReport::default() }
    }

    fn visit_pound(&mut self) -> StepReport {
        let (story, notices) = match &mut self.pound_sync {
            Some(pound_sync) => pound_sync.visit(&mut self.save.campaign, &self.rules),
            None => (Vec::new(), vec!["There is no pound to go to.".into()]),
        };
        self.save.campaign.log_shown(&notices);
        StepReport { story, notices, request: None }.then(self.write())
    }

    /// Choices are logged where they tell something, as a shop's do, and not at each blow of a fight.
    fn log_question(&mut self, answer: &str) {
        let campaign = &mut self.save.campaign;
        let menu = campaign.menu(&self.rules);
        // A question that is left open is asked again, and logged then.
        if menu.choices.is_empty() || menu.offers(answer) && answer != "quit" {
            let has_news =
                campaign.arena().is_none() && menu.choices.iter().any(|it| !it.note.is_empty());
            let lines = listing::menu_lines(&menu);
            campaign.log_shown(if has_news { &lines[..] } else { &lines[..1] });
        }
    }

    fn play(&mut self, answer: &str) -> StepReport {
        self.log_question(answer);
        match self.save.campaign.answer(answer, &self.rules) {
            Some(Reply { story, request: None }) => {
                StepReport { story, ..self.write() }.then(self.daily_sync())
            }
            Some(Reply { request: Some(FrontEndAction::Pound), .. }) => self.visit_pound(),
            Some(Reply { request: Some(FrontEndAction::Trail), .. }) => {
                self.question = Question::Trail;
                StepReport { request: Some(FrontEndAction::Trail), ..StepReport::default() }
            }
            Some(Reply { request: request @ Some(FrontEndAction::Collection), .. }) => {
                let lines = listing::collection(&self.save.campaign, &self.rules);
                self.save.campaign.log_shown(lines);
                let written = self.write();
                // A failed write has a question of its own to ask first.
                StepReport { request: request.filter(|_| self.campaign().is_some()), ..written }
            }
            Some(Reply { story, request }) => StepReport { story, request, notices: Vec::new() },
            None => StepReport::default(),
        }
    }

    fn move_to(&mut self, path: &Path) -> StepReport {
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

impl Playable for Session {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn master(&self) -> &Master {
        &self.save.campaign.master
    }

    fn campaign(&self) -> Option<&Campaign> {
        matches!(self.question, Question::Campaign | Question::Trail).then_some(&self.save.campaign)
    }

    fn arena(&self) -> Option<&Arena> {
        self.campaign()?.arena()
    }

    fn opening(&mut self) -> StepReport {
        let Campaign { master, day, .. } = &self.save.campaign;
        if !matches!(self.question, Question::Load) {
            return std::mem::take(&mut self.news);
        }
        let creatures = counted(master.collection.len() as i64, "creature");
        let file = self.file.name().display();
        StepReport::notice(format!("{file} holds {}'s game: day {day}, {creatures}.", master.name))
    }

    fn menu(&self) -> Menu {
        match &self.question {
            Question::Load => {
                let mut menu = Menu::yes_or_no("Load the saved game?");
                menu.choices[1].hint =
                    "Begin anew. The old save is kept under another name.".into();
                menu
            }
            Question::Campaign | Question::Trail => self.save.campaign.menu(&self.rules),
            Question::SaveFailed(_) => {
                let choices =
                    [("retry", "Try again"), ("move", "Save elsewhere"), ("quit", "Quit")];
                let text = "The last step is not saved yet. What now?";
                Menu::new(text, choices.map(|(id, label)| Choice::new(id, label)))
            }
            Question::SaveElsewhere(_) => Menu::new("Save to which file?", []),
        }
    }

    fn answer(&mut self, answer: &str) -> StepReport {
        match (std::mem::replace(&mut self.question, Question::Campaign), answer.trim()) {
            (Question::Load, answer) => self.start(answer == "yes"),
            (Question::Campaign | Question::Trail, _) => self.play(answer),
            (Question::SaveFailed(error), "move") => {
                self.question = Question::SaveElsewhere(error);
                StepReport::default()
            }
            (Question::SaveFailed(error), "quit") => StepReport {
                request: Some(FrontEndAction::Quit),
                notices: Vec::new(),
                ..self.report(error)
            },
            (Question::SaveFailed(_), _) => self.write(),
            (Question::SaveElsewhere(error), "") => self.report(error),
            (Question::SaveElsewhere(_), path) => self.move_to(Path::new(path)),
        }
    }
}
