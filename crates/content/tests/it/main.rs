mod defaults;
mod support;
