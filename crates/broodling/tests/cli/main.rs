mod authoring;
mod desk;
mod running;
mod serve;
mod tame;
mod tutorial;
