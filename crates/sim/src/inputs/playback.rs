//! Turning inputs into commands for a world.

use super::{Inputs, InputsError, Line, Word};
use crate::game::{MAX_PLAYERS, VariableId};
use crate::{Buttons, Command, Outcome, StepError, World};

#[derive(Debug, Clone)]
pub struct Playback {
    lines: std::vec::IntoIter<Line>,
    held: [Buttons; MAX_PLAYERS],
    ticks_left: u64,
    /// Where the last answer stands, to blame if the world refuses it.
    last_answer: Word,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Inputs(#[from] InputsError),
    #[error("at tick {tick}: {error}")]
    Game { tick: u64, error: StepError },
}

impl Playback {
    pub fn new(inputs: Inputs) -> Self {
        Self {
            lines: inputs.lines.into_iter(),
            held: Default::default(),
            ticks_left: 0,
            last_answer: Word::default(),
        }
    }

    /// The next command, or `None` once the inputs or the game have ended.
    pub fn next(&mut self, world: &World) -> Result<Option<Command>, InputsError> {
        match world.outcome() {
            _ if world.is_over() => Ok(None),
            // A run that has won may stop, or go on as if the last dialog had never opened.
            Outcome::Won => Ok(self.next_line(world).ok().flatten().filter(|it| fits(*it, world))),
            Outcome::Playing | Outcome::Lost => self.next_line(world),
        }
    }

    fn next_line(&mut self, world: &World) -> Result<Option<Command>, InputsError> {
        let is_asking = !world.snapshot().prompts.is_empty();
        while self.ticks_left == 0 || is_asking {
            self.ticks_left = 0;
            match self.lines.next() {
                None => return Ok(None),
                Some(Line::Hold { ticks, held }) => {
                    (self.ticks_left, self.held) = (ticks, held.in_game(world.game())?)
                }
                Some(Line::Answer(word)) => {
                    self.last_answer = word;
                    return answer(&self.last_answer, world).map(Some);
                }
                Some(Line::Set { name, value }) => return set(name, &value, world).map(Some),
            }
        }
        self.ticks_left -= 1;
        Ok(Some(Command::Tick(self.held)))
    }

    /// Blames the last answer's line for the world's refusing it.
    pub fn refused(&self, message: String) -> InputsError {
        self.last_answer.error(message)
    }

    /// Plays until the game ends or a dialog has no answer, else for `ticks`, else to the inputs' end.
    pub fn run(
        &mut self,
        world: &mut World,
        ticks: Option<u64>,
        mut each_tick: impl FnMut(&World),
    ) -> Result<(), RunError> {
        self.run_steps(world, ticks, &mut |world, was_tick| {
            if was_tick {
                each_tick(world);
            }
        })
    }

    /// As [`Self::run`], but it shows the world after every step, even an answer or one that fails,
    /// and says whether that was a tick that went well.
    // Not generic, so that it is compiled here, optimised, whichever crate calls it.
    pub fn run_steps(
        &mut self,
        world: &mut World,
        ticks: Option<u64>,
        each_step: &mut dyn FnMut(&World, bool),
    ) -> Result<(), RunError> {
        if let Some(error) = world.failure() {
            return Err(RunError::Game { tick: world.tick(), error });
        }
        while ticks.is_none_or(|ticks| world.tick() < ticks) {
            let can_idle = || {
                ticks.is_some()
                    && world.outcome() == Outcome::Playing
                    && world.snapshot().prompts.is_empty()
            };
            let idle = || can_idle().then_some(Command::Tick(Default::default()));
            let Some(command) = self.next(world)?.or_else(idle) else { break };
            let error = world.step(command).err();
            each_step(world, error.is_none() && matches!(command, Command::Tick(_)));
            match error {
                None => {}
                Some(StepError::BadAnswer(message)) => {
                    return Err(self.refused(message).into());
                }
                Some(error) => return Err(RunError::Game { tick: world.tick(), error }),
            }
        }
        Ok(())
    }
}

fn fits(command: Command, world: &World) -> bool {
    let (Command::Answer(choice), Some(prompt)) = (command, world.prompt()) else { return true };
    choice.map_or(!prompt.choosable.contains(&true), |place| prompt.choosable[place as usize])
}

fn answer(word: &Word, world: &World) -> Result<Command, InputsError> {
    let no_dialog = || {
        word.error(format!(
            "no dialog is open at tick {}, so there is nothing to answer",
            world.tick()
        ))
    };
    let (game, prompt) = (world.game(), world.prompt().ok_or_else(no_dialog)?.id);
    if word.text.is_empty() {
        return Ok(Command::Answer(None));
    }
    let what = format!("response of dialog \"{}\"", game.prompt_name(prompt));
    let place = word.find_among(game.answer_ids(prompt).into_iter(), &what)?;
    Ok(Command::Answer(Some(place as u32)))
}

fn set(mut name: Word, value: &Word, world: &World) -> Result<Command, InputsError> {
    let game = world.game();
    // Another tab may set a record while this one is being played.
    let is_record = game.records.iter().any(|id| game[*id].name == name.text);
    if is_record && game.setting_named(&name.text).is_none() {
        return super::assignment(&name, value, game).map(|(id, value)| Command::Set(id, value));
    }
    if let Some(bare) = name.text.strip_prefix("runtime.") {
        name.text = bare.into();
    }
    let variables = &game.variables;
    let names = variables
        .iter()
        .map(|variable| if variable.setting.is_some() { variable.name.as_str() } else { "" });
    let place = name.find_among(names, "setting")?;
    let value = variables[place].parse(&value.text).map_err(|message| value.error(message))?;
    Ok(Command::Set(VariableId::new(place), value))
}
