mod tame;
