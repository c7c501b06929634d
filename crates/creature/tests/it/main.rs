mod arena;
mod chances;
mod days;
mod looks;
mod meeting;
mod pets;
mod rules;
mod table;
