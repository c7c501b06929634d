mod bots;
mod log;
mod long_games;
mod manual;
mod trouble;
