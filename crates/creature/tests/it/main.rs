mod arena;
mod chances;
mod days;
mod looks;
mod rules;
mod table;
