//! The rules of the side-scroller, played from tiny games.

mod behaviours;
mod cameras;
mod checkpoints;
mod creatures;
mod dialogs;
mod endings;
mod engine;
mod inputs;
mod levels;
mod movement;
mod parties;
mod placements;
mod play;
mod properties;
mod random_games;
mod restarts;
mod rules;
mod slopes;
mod solids;
mod touches;
mod trace;
