mod authoring;
mod desk;
mod import;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod recordings;
mod running;
mod serve;
mod tame;
mod tutorial;
