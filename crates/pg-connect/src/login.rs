//! Logs in through the driver, while reading two things on the way in that the driver keeps to
//! itself: how the server asks for the password, and which process it says that it is.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio_postgres::config::{SslMode, SslNegotiation};
use tokio_postgres::tls::{ChannelBinding, TlsConnect, TlsStream};
use tokio_postgres::{Client, Config};

use crate::error::Result;
use crate::socket::Stream;

/// The names in `require_auth`, with the code by which a server asks for each.
const METHODS: [(&str, i32); 7] = [
    ("none", 0),
    ("password", 3),
    ("md5", 5),
    ("gss", 7),
    ("sspi", 9),
    ("scram-sha-256", SASL),
    ("oauth", -1),
];
const SASL: i32 = 10;

/// The ways of logging in that `require_auth` allows.
#[derive(Clone)]
pub(crate) struct Methods(Vec<i32>);

impl Methods {
    pub(crate) fn new(require_auth: Option<&str>) -> Result<Self> {
        let listed: Vec<_> = require_auth.into_iter().flat_map(|list| list.split(',')).collect();
        let are_forbidden = listed.iter().all(|name| name.starts_with('!'));
        let names: Vec<_> = listed.iter().map(|name| &name[are_forbidden.into()..]).collect();
        let known = METHODS.map(|(name, _)| name);
        if !names.iter().all(|name| known.contains(name)) {
            let known = known.join(", ");
            return Err(
                format!("`require_auth` must list some of {known}, all or none with `!`").into()
            );
        }
        let allowed = METHODS.iter().filter(|(name, _)| names.contains(name) != are_forbidden);
        Ok(Self(allowed.map(|(_, code)| *code).collect()))
    }

    fn check(&self, code: i32) -> io::Result<()> {
        match METHODS.iter().find(|method| method.1 == code) {
            Some((name, _)) if !self.0.contains(&code) => Err(io::Error::other(format!(
                "the server's way of logging in is `{name}`, which `require_auth` rules out"
            ))),
            _ => Ok(()),
        }
    }
}

/// A socket, in TLS or not, on which nothing else has been said.
pub(crate) enum Channel {
    Plain(Box<dyn Stream>),
    Tls(Box<dyn TlsStream + Send + Unpin>),
}

/// Gives the client, and the id of the server's process.
pub(crate) async fn log_in(
    channel: Channel,
    mut config: Config,
    methods: Methods,
) -> Result<(Client, Option<i32>)> {
    // These make the driver ask `Open` for its stream at once, with no request for TLS of its own.
    config.ssl_mode(SslMode::Require).ssl_negotiation(SslNegotiation::Direct);
    let process = Arc::new(OnceLock::new());
    let watch = Watch { unread: Vec::new(), methods: Some(methods), process: process.clone() };
    let (client, connection) =
        config.connect_raw(Watched { channel, watch: Some(watch) }, Open).await?;
    tokio::spawn(async {
        if let Err(error) = connection.await {
            tracing::warn!("a connection to the database ended: {}", crate::Error::from(error));
        }
    });
    Ok((client, process.get().copied()))
}

struct Watch {
    unread: Vec<u8>,
    /// Taken by the server's first request, which names the method.
    methods: Option<Methods>,
    process: Arc<OnceLock<i32>>,
}

impl Watch {
    /// Gives whether the login is over. A message is a letter, a length and a body.
    fn read(&mut self, bytes: &[u8]) -> io::Result<bool> {
        self.unread.extend(bytes);
        let number = |bytes: &[u8]| bytes.first_chunk().copied().map(i32::from_be_bytes);
        while let Some(length) = self.unread.get(1..).and_then(number) {
            let end = 1 + length.max(4).unsigned_abs() as usize;
            let Some(body) = self.unread.get(5..end) else { break };
            match (self.unread[0], number(body)) {
                (b'R', Some(code)) => self.methods.take().map_or(Ok(()), |it| it.check(code))?,
                (b'K', Some(process)) => drop(self.process.set(process)),
                (b'Z', _) => return Ok(true),
                _ => {}
            }
            self.unread.drain(..end);
        }
        Ok(false)
    }
}

struct Watched {
    channel: Channel,
    watch: Option<Watch>,
}

/// Calls a method of whichever stream a channel is.
macro_rules! forward {
    ($watched:ident.$method:ident($($argument:expr),*)) => {
        match &mut $watched.channel {
            Channel::Plain(stream) => Pin::new(stream).$method($($argument),*),
            Channel::Tls(stream) => Pin::new(stream).$method($($argument),*),
        }
    };
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(forward!(self.poll_read(context, buffer)))?;
        // An error here stops the driver before it can answer with the password.
        if let Some(watch) = &mut self.watch
            && watch.read(&buffer.filled()[start..])?
        {
            self.watch = None;
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        forward!(self.poll_write(context, bytes))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        forward!(self.poll_flush(context))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        forward!(self.poll_shutdown(context))
    }
}

impl TlsStream for Watched {
    fn channel_binding(&self) -> ChannelBinding {
        match &self.channel {
            Channel::Plain(_) => ChannelBinding::none(),
            Channel::Tls(stream) => stream.channel_binding(),
        }
    }
}

/// Stands where the driver expects to start TLS, which has been settled already.
struct Open;

impl TlsConnect<Watched> for Open {
    type Stream = Watched;
    type Error = Infallible;
    type Future = Ready<std::result::Result<Watched, Infallible>>;

    fn connect(self, stream: Watched) -> Self::Future {
        ready(Ok(stream))
    }
}
