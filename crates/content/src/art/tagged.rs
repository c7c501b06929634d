//! The frames of a file, and the animations that its tags make of them.

use bitmap::{FrameRun, Tag};
use sim::game::{Animation, AnimationName, Frame, Sprite};

use super::still;
use crate::limits::ANIMATIONS;

#[derive(Clone)]
pub(crate) struct TaggedFrames {
    /// Never empty.
    pub frames: Vec<Frame>,
    passes: Option<u32>,
    /// Each with its name as it was written.
    tags: Vec<(String, FrameRun)>,
}

impl TaggedFrames {
    /// A tag is cut to the frames that there are. Of several with one name, the first counts.
    pub(super) fn new(frames: Vec<Frame>, passes: Option<u32>, tags: &[Tag]) -> Self {
        let mut file = Self { frames, passes, tags: Vec::new() };
        let mut names = std::collections::BTreeSet::new();
        for Tag { name, run } in tags {
            let name = crate::read::values::normalise_name(name).into_owned();
            let run = FrameRun { last: run.last.min(file.frames.len() - 1), ..*run };
            if run.first <= run.last
                && names.len() < ANIMATIONS
                && names.insert(AnimationName::new(&name))
            {
                file.tags.push((name, run));
            }
        }
        file
    }

    fn played(&self, run: FrameRun) -> Animation {
        let (order, loops) = run.order();
        Animation { frames: order.into_iter().map(|number| self.frames[number]).collect(), loops }
    }

    /// No fewer than all of its animations come to.
    pub(super) fn most_frames(&self) -> u64 {
        let passes = |run: &FrameRun| u64::from(run.passes.unwrap_or(2));
        let length = |run: &FrameRun| (run.last - run.first + 1) as u64;
        self.tags.iter().map(|(_, run)| length(run) * passes(run).min(4096)).sum()
    }

    pub(super) fn whole(&self) -> Animation {
        match self.frames.len() {
            1 => Animation { frames: self.frames.clone(), loops: true },
            count => self.played(FrameRun::forward(0, count - 1, self.passes)),
        }
    }

    pub(super) fn tag_names(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn tagged(&self, name: &str) -> Option<Animation> {
        let name = AnimationName::new(name);
        let found = self.tags.iter().find(|(own, _)| AnimationName::new(own) == name);
        found.map(|(_, run)| self.played(*run))
    }

    pub(super) fn sprite(&self) -> Sprite {
        let named =
            self.tags.iter().map(|(name, run)| (AnimationName::new(name), self.played(*run)));
        let (idle, animations): (Vec<_>, Vec<_>) =
            named.partition(|(name, _)| name.as_str() == AnimationName::IDLE);
        // With no `idle`, a coin plays its "spin", but a hero that only has "run" stands still.
        let idle = match idle.first().or(animations.first()) {
            None => self.whole(),
            Some((name, first))
                if idle.is_empty() && AnimationName::AUTOMATIC.contains(&name.as_str()) =>
            {
                Animation { frames: vec![first.frames[0]], loops: true }
            }
            Some((_, first)) => first.clone(),
        };
        Sprite { animations, ..still(idle) }
    }
}
