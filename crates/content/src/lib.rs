//! Game files, read into diagnostics or one checked game.
