mod serve;
mod tame;
