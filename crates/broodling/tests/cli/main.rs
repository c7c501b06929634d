mod authoring;
mod desk;
mod import;
mod running;
mod serve;
mod tame;
mod tutorial;
