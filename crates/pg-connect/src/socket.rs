//! Opens a TCP or Unix socket.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

use crate::Settings;
use crate::hosts::Host;

/// Unless the settings say otherwise, a server that has vanished is given up after about this long.
const SILENCE: Duration = Duration::from_secs(10);

pub(crate) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

pub(crate) enum Address {
    Tcp(SocketAddr),
    Unix(String),
}

pub(crate) async fn resolve(host: &Host) -> io::Result<Vec<Address>> {
    Ok(match (host.socket(), host.address) {
        (Some(path), _) => vec![Address::Unix(path)],
        (_, Some(address)) => vec![Address::Tcp((address, host.port).into())],
        _ => tokio::net::lookup_host((&*host.name, host.port)).await?.map(Address::Tcp).collect(),
    })
}

pub(crate) async fn open(address: &Address, settings: &Settings) -> io::Result<Box<dyn Stream>> {
    match address {
        Address::Tcp(address) => Ok(Box::new(open_tcp(*address, settings).await?)),
        Address::Unix(path) => open_unix(path, settings.text("requirepeer")).await,
    }
}

async fn open_tcp(address: SocketAddr, settings: &Settings) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    let socket = SockRef::from(&stream);
    let positive = |key| settings.number(key).filter(|it| *it > 0).map(i32::unsigned_abs);
    let time = |key, unit: Duration| positive(key).map_or(SILENCE, |count| unit * count);
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(time("tcp_user_timeout", Duration::from_millis(1))))?;
    if settings.number("keepalives") != Some(0) {
        let mut keepalive = TcpKeepalive::new()
            .with_time(time("keepalives_idle", Duration::from_secs(1)))
            .with_interval(time("keepalives_interval", Duration::from_secs(1)));
        if let Some(count) = positive("keepalives_count") {
            keepalive = keepalive.with_retries(count);
        }
        socket.set_tcp_keepalive(&keepalive)?;
    }
    Ok(stream)
}

#[cfg(unix)]
async fn open_unix(path: &str, peer: Option<&str>) -> io::Result<Box<dyn Stream>> {
    let path = path.strip_prefix('@').map_or_else(|| path.to_owned(), |name| format!("\0{name}"));
    let stream = tokio::net::UnixStream::connect(path).await?;
    if let Some(peer) = peer {
        let user = uzers::get_user_by_uid(stream.peer_cred()?.uid());
        if user.is_none_or(|user| user.name() != peer) {
            return Err(io::Error::other("the server is not run by the user in `requirepeer`"));
        }
    }
    Ok(Box::new(stream))
}

#[cfg(not(unix))]
async fn open_unix(_: &str, _: Option<&str>) -> io::Result<Box<dyn Stream>> {
    Err(io::ErrorKind::Unsupported.into())
}
