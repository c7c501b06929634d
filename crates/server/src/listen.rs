//! Accepting connections, and stopping without cutting an answer short.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::gate::Gate;
use crate::guard::{Guard, Origin, is_loopback};

/// How long a connection may sit idle, or take over a request's headers.
const HEADER_PATIENCE: Duration = Duration::from_secs(75);
/// How long the requests in hand get to finish after a stop.
const STOP_PATIENCE: Duration = Duration::from_secs(10);
/// Bounds a request's headers, and what is buffered for a slow reader.
const LARGEST_BUFFER: usize = 64 * 1024;

/// A bound port.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    host: String,
}

impl Server {
    /// Port 0 picks a free one.
    pub async fn bind(host: &str, port: u16) -> io::Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port)).await?;
        Ok(Self { address: listener.local_addr()?, listener, host: host.to_owned() })
    }

    pub fn url(&self) -> String {
        let (host, port) = (&self.host, self.address.port());
        if host.contains(':') {
            format!("http://[{host}]:{port}")
        } else {
            format!("http://{host}:{port}")
        }
    }

    /// Whether only this machine can connect.
    pub fn is_local(&self) -> bool {
        is_loopback(self.address.ip())
    }

    /// Serves `routes` behind the `Host` and `Origin` guards, until `stop` comes.
    pub async fn run(self, routes: Router, allowed: &[Origin], stop: impl Future<Output = ()>) {
        let guard = Guard::new(self.address, &self.host, allowed);
        let gate = Arc::new(Gate::new(guard, allowed, routes));
        let stopping = watch::Sender::new(());
        let mut stop = pin!(stop);
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                () = &mut stop => break,
            };
            match accepted {
                Ok((stream, peer)) => {
                    tokio::spawn(converse(stream, peer.ip(), gate.clone(), stopping.subscribe()));
                }
                Err(error) => {
                    // Most likely out of file handles, which only waiting mends.
                    tracing::warn!("can't accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
        drop(self.listener);
        stopping.send_replace(());
        let _ = tokio::time::timeout(STOP_PATIENCE, stopping.closed()).await;
    }
}

async fn converse(stream: TcpStream, peer: IpAddr, gate: Arc<Gate>, mut stop: watch::Receiver<()>) {
    let _ = stream.set_nodelay(true);
    let gate = &gate;
    let service = service_fn(|request| async move {
        Ok::<_, Infallible>(gate.pass(hyper::Request::map(request, Body::new), peer).await)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_PATIENCE)
        .max_buf_size(LARGEST_BUFFER)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    tokio::select! {
        biased;
        _ = &mut connection => return,
        _ = stop.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

/// Starts to listen at once for Ctrl-C and, on Unix, for `SIGTERM`.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Starts to listen at once for Ctrl-C.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
