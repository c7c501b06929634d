mod arena;
mod chances;
mod days;
mod looks;
mod pets;
mod rules;
mod table;
