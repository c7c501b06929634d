mod bots;
mod long_games;
mod manual;
mod trouble;
