mod errors;
mod guesses;
mod ldtk;
mod mutations;
mod solid;
mod support;
mod tiled_art;
mod tiled_objects;
