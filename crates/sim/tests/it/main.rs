//! The rules of the side-scroller, played from tiny games.

mod behaviours;
mod cameras;
mod creatures;
mod dialogs;
mod inputs;
mod levels;
mod movement;
mod parties;
mod play;
mod properties;
mod rules;
mod solids;
mod touches;
