mod authoring;
mod desk;
#[cfg(all(unix, debug_assertions))]
mod edit;
mod generating;
mod import;
mod manual;
mod maps;
#[cfg(unix)]
mod play;
mod playtest;
#[cfg(unix)]
mod progress;
mod proof_files;
mod proving;
#[cfg(unix)]
mod pty;
mod recipes;
mod recordings;
mod rules;
mod run_pictures;
mod running;
mod serve;
mod tame;
#[cfg(unix)]
mod writers;
