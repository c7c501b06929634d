//! The screenshot and the GIF of a run.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use atomic_file::Output;
use export::GifRecorder;
use sim::{Inputs, Playback, World};
use stage::Scene;

use crate::files::{GIF, SCREENSHOT, checked_picture};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("picture").multiple(true))]
pub(crate) struct PictureArgs {
    /// Save the view as it is at the end
    #[arg(long, value_name = "FILE.png", group = "picture")]
    screenshot: Option<PathBuf>,
    /// Save the whole run as an animation
    #[arg(long, value_name = "FILE.gif", group = "picture")]
    gif: Option<PathBuf>,
    /// Include the HUD and any dialog in the pictures
    #[arg(long, requires = "picture")]
    ui: bool,
    /// Let --screenshot or --gif replace a file that is not an earlier one of theirs
    #[arg(long)]
    force: bool,
}

/// Those that were asked for, each with what follows the run for it.
pub(crate) struct Pictures {
    screenshot: Option<(Output, Scene)>,
    gif: Option<Output>,
    recording: Option<Result<GifRecorder>>,
    has_ui: bool,
}

impl PictureArgs {
    /// Refuses, before the run, a picture that can't be made or kept. `read` are the run's files.
    pub(crate) fn begin(
        &self,
        read: &[&PathBuf],
        world: &World,
        inputs: &Inputs,
        ticks: Option<u64>,
    ) -> Result<Pictures> {
        let output = |path: &Option<PathBuf>, kind| {
            let output = path.as_ref().map(|path| Output::new(path, kind, self.force));
            output.map(|output| checked_picture(output, read)).transpose()
        };
        let (screenshot, gif) = (output(&self.screenshot, SCREENSHOT)?, output(&self.gif, GIF)?);
        if let Some((screenshot, gif)) = screenshot.as_ref().zip(gif.as_ref()) {
            let [one, other] = [screenshot, gif].map(|it| std::path::absolute(it.path()).ok());
            ensure!(one != other, "--screenshot and --gif need a file each");
        }
        if gif.is_some() && ticks.is_none_or(|ticks| ticks > GifRecorder::MOST_TICKS) {
            // Playing is far quicker than drawing. The run itself will tell of any fault.
            let mut rehearsal = world.clone();
            let ticks = ticks.map(|_| GifRecorder::MOST_TICKS + 1);
            let _ = Playback::new(inputs.clone()).run_steps(&mut rehearsal, ticks, &mut |_, _| ());
            GifRecorder::check_length(rehearsal.tick())?;
        }
        Ok(Pictures {
            screenshot: screenshot.map(|output| (output, Scene::plain(world))),
            recording: gif.is_some().then(|| GifRecorder::new(world, self.ui)),
            gif,
            has_ui: self.ui,
        })
    }
}

impl Pictures {
    pub(crate) fn is_empty(&self) -> bool {
        self.outputs().next().is_none()
    }

    /// The one that goes to standard output, if any does.
    pub(crate) fn on_stdout(&self) -> Option<&Output> {
        self.outputs().find(|output| output.is_stdout())
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.screenshot.iter().map(|it| &it.0).chain(&self.gif)
    }

    /// Call this after each of the world's steps.
    pub(crate) fn follow(&mut self, world: &World, was_tick: bool) {
        if let Some((_, scene)) = &mut self.screenshot {
            if was_tick {
                scene.tick();
            }
            scene.follow(world);
        }
        if let Some(recording) = &mut self.recording
            && let Ok(recorder) = recording
            && let Err(error) = recorder.follow(world, was_tick)
        {
            *recording = Err(error);
        }
    }

    pub(crate) fn write(&mut self, world: &World) -> Result<()> {
        if let Some((output, scene)) = &self.screenshot {
            output.write(&export::screenshot(scene, world, self.has_ui)?)?;
        }
        if let Some((output, recording)) = self.gif.as_ref().zip(self.recording.take()) {
            output.write(&recording?.finish(world)?)?;
        }
        Ok(())
    }
}
