//! The side-scroller in a browser.

use std::io::{IsTerminal, Write};

use anyhow::{Context, Result, ensure};
use assets::PAGES;
use server::{Log, Server};

pub(crate) const NO_PAGES: &str = "this build of Broodling has no web pages. Install Node.js 20.19 or newer. \
    Then, in Broodling's source folder, run `cargo xtask setup` and `cargo build --release`";

/// The flags of `play` for a browser.
#[derive(clap::Args)]
#[command(next_help_heading = "In a browser")]
pub(crate) struct WebArgs {
    /// Play in a browser, where others can join by a link
    #[arg(long)]
    pub web: bool,
    /// The address to listen on; 0.0.0.0 lets other computers in
    #[arg(long, default_value = "127.0.0.1", requires = "web")]
    host: String,
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value_t = 0, requires = "web")]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long, requires = "web")]
    no_open: bool,
}

impl WebArgs {
    /// Serves the Play page until Ctrl-C.
    pub(crate) fn serve(&self, rooms: axum::Router) -> Result<()> {
        ensure!(!PAGES.is_empty(), NO_PAGES);
        let _log = Log::start(false);
        tokio::runtime::Runtime::new()?.block_on(async {
            let server = bind(&self.host, self.port).await?;
            let stop = server::stop_signal()?;
            announce(&server.url());
            if std::io::stdout().is_terminal() && !self.no_open {
                open(server.local_url());
            }
            server.run(server::play_page(PAGES).merge(rooms), &[], stop).await;
            Ok(())
        })
    }
}

pub(crate) async fn bind(host: &str, port: u16) -> Result<Server> {
    let advice = || format!("can't listen on {host}:{port}; try another --host or --port");
    Server::bind(host, port).await.with_context(advice)
}

pub(crate) fn open(url: String) {
    // This waits for a text browser. The address is printed, so a failure loses nothing.
    std::thread::spawn(move || webbrowser::open(&url));
}

pub(crate) fn announce(url: &str) {
    // Nobody need be reading.
    let _ = writeln!(std::io::stdout(), "Listening on {url}");
    if std::io::stdout().is_terminal() {
        eprintln!("Open that address in a browser. Ctrl-C stops.");
    }
}
