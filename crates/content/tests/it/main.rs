mod defaults;
mod maps;
mod support;
