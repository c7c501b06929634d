mod authoring;
mod desk;
mod import;
mod manual;
mod maps;
#[cfg(unix)]
mod play;
mod proving;
#[cfg(unix)]
mod pty;
mod recordings;
mod running;
mod serve;
mod tame;
