mod pictures;
#[cfg(unix)]
mod screen;
