mod authoring;
mod desk;
mod import;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod running;
mod serve;
mod tame;
mod tutorial;
