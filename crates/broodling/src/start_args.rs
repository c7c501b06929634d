//! How a run starts: the flags that `run` and `play` share, and the inputs file.

use std::path::Path;

use anyhow::{Context, anyhow};
use content::{Problem, Problems};
use sim::game::{LevelId, MAX_PLAYERS, VariableId};
use sim::{Game, Inputs, InputsError, Num, Start};

#[derive(clap::Args)]
pub(crate) struct StartArgs {
    /// Start at this level, with what it assumes
    #[arg(long, value_name = "ID")]
    pub level: Option<String>,
    /// How many play [default: the game's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    pub players: Option<u8>,
    /// The seed of all chance [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start a setting at this value; give it again for another
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub settings: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, as in pace=80")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl StartArgs {
    /// The flags override what the inputs file says.
    pub(crate) fn start(&self, game: &Game, file: Option<&InputsFile>) -> anyhow::Result<Start> {
        let mut start = Start::default();
        if let Some(file) = file {
            let mut inputs = file.inputs.clone();
            if self.level.is_some() {
                inputs.forget_level();
            }
            start = inputs.start(game).map_err(|error| Problems(vec![file.problem(error)]))?;
        }
        start.level =
            self.level.as_deref().map(|id| level_named(game, id)).transpose()?.or(start.level);
        start.players = self.players.or(start.players);
        start.seed = self.seed.unwrap_or(start.seed);
        for (name, value) in &self.settings {
            start
                .settings
                .push(setting(game, name, value).with_context(|| format!("--set {name}"))?);
        }
        Ok(start)
    }
}

pub(crate) fn level_named(game: &Game, id: &str) -> anyhow::Result<LevelId> {
    game.level_named(id.trim()).ok_or_else(|| {
        let ids = game.levels.iter().map(|level| level.id.as_str());
        anyhow!("no level is called \"{id}\"{}", content::spelling_hint(id, ids))
    })
}

fn setting(game: &Game, name: &str, value: &str) -> anyhow::Result<(VariableId, Num)> {
    let name = name.strip_prefix("runtime.").unwrap_or(name);
    let id = game.setting_named(name).ok_or_else(|| {
        let settings = game.variables.iter().filter(|variable| variable.setting.is_some());
        let hint = content::spelling_hint(name, settings.map(|setting| setting.name.as_str()));
        anyhow!("the game has no setting called \"{name}\"{hint}")
    })?;
    Ok((id, game[id].parse(value).map_err(anyhow::Error::msg)?))
}

/// An inputs file, kept with its text so that an error can show its line.
#[derive(Default)]
pub(crate) struct InputsFile {
    pub inputs: Inputs,
    name: String,
    pub text: String,
}

impl InputsFile {
    /// `-` is standard input. An error in the file is a [`Problems`].
    pub(crate) fn read(path: &Path, game: &Game) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let bytes = if name == "-" {
            project::read_stream(std::io::stdin())
        } else {
            project::read_file(path)
        };
        let bytes = bytes.map_err(|cause| anyhow!("the inputs file \"{name}\" {cause}"))?;
        let refuse = |text: &str, place, message: &str| {
            Problems(vec![Problem::at(&name, text, place, message)])
        };
        let text = encoding::decode(&bytes)
            .map_err(|error| refuse("", [error.line, 1], &error.to_string()))?;
        let inputs = Inputs::parse(&text)
            .and_then(|inputs| inputs.check_buttons(game).map(|()| inputs))
            .map_err(|error| refuse(&text, [error.line, error.column], &error.message))?;
        Ok(Self { inputs, name, text })
    }

    pub(crate) fn problem(&self, error: InputsError) -> Problem {
        Problem::at(&self.name, &self.text, [error.line, error.column], &error.message)
    }
}
