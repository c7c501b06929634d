//! The order in which a file's frames are played.

/// An animation is not made longer than this by being repeated.
const LONGEST: usize = 4096;

/// A run of frames, and how it is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FrameRun {
    pub first: usize,
    pub last: usize,
    /// It starts from `last`.
    pub is_reversed: bool,
    /// Every other pass goes back the way that it came.
    pub is_ping_pong: bool,
    /// How many passes it makes. `None` is without end.
    pub passes: Option<u32>,
}

/// A named run, as in Aseprite.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tag {
    pub name: String,
    pub run: FrameRun,
}

impl FrameRun {
    pub fn forward(first: usize, last: usize, passes: Option<u32>) -> Self {
        Self { first, last, is_reversed: false, is_ping_pong: false, passes }
    }

    /// The frames' numbers in turn, and whether they then start again.
    pub fn order(self) -> (Vec<usize>, bool) {
        let mut pass: Vec<usize> = (self.first..=self.last).collect();
        if self.is_reversed {
            pass.reverse();
        }
        let passes = self.passes.map(|it| it as usize);
        let passes = passes.filter(|it| *it == 1 || it.saturating_mul(pass.len()) <= LONGEST);
        if !self.is_ping_pong || pass.len() < 2 {
            return (pass.repeat(passes.unwrap_or(1)), passes.is_none());
        }
        // The frame at each turn shows only once.
        let back = pass[1..pass.len() - 1].iter().rev();
        let cycle: Vec<usize> = pass.iter().chain(back).copied().collect();
        let length = passes.map_or(cycle.len(), |passes| 1 + passes * (pass.len() - 1));
        (cycle.into_iter().cycle().take(length).collect(), passes.is_none())
    }
}
