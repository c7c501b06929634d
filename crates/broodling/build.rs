//! Embeds in the binary what it needs to run from any folder.

mod build {
    pub(crate) mod embed;
    pub(crate) mod games;
    pub(crate) mod pages;
    pub(crate) mod player;
    pub(crate) mod toolchain;
}

fn main() -> std::io::Result<()> {
    build::games::embed()?;
    build::pages::embed()?;
    build::player::embed()?;
    Ok(())
}
