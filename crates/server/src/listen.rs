//! Accepting connections, and stopping without cutting an answer short.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::connections::{Connections, Slot};
use crate::gate::Gate;
use crate::guard::{Origin, OriginGuard, is_loopback};

/// How long a connection may sit idle, or take over a request's headers.
const HEADER_TIMEOUT: Duration = Duration::from_secs(75);
/// How long the requests in hand get to finish after a stop.
const STOP_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a request in hand gets to finish when its connection must make room.
const EVICTION_TIMEOUT: Duration = Duration::from_secs(1);
/// Bounds a request's headers, and what is buffered for a slow reader.
const LARGEST_BUFFER: usize = 64 * 1024;

/// Comes when the server should stop.
pub type StopSignal = BoxFuture<'static, ()>;

/// A bound port.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    host: String,
    is_private: bool,
}

impl Server {
    /// Port 0 picks a free one.
    pub async fn bind(host: &str, port: u16) -> io::Result<Self> {
        let host = host.trim_matches(['[', ']']);
        let listener = TcpListener::bind((host, port)).await?;
        let address = listener.local_addr()?;
        Ok(Self { address, listener, host: host.to_owned(), is_private: false })
    }

    /// For routes that have a secret of their own. No other site may even read, and the routes
    /// read each body themselves, once they know who sent it.
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    pub fn url(&self) -> String {
        let (host, port) = (&self.host, self.address.port());
        if host.contains(':') {
            format!("http://[{host}]:{port}")
        } else {
            format!("http://{host}:{port}")
        }
    }

    /// The address for a browser on this machine, which can't open one that stands for any.
    pub fn local_url(&self) -> String {
        self.url().replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
    }

    /// Whether only this machine can connect.
    pub fn is_local(&self) -> bool {
        is_loopback(self.address.ip())
    }

    /// Serves `routes` behind the `Host` and `Origin` guards, until `stop` comes.
    ///
    /// Boxed, so that serving is compiled in this crate, which is optimised, and not in the caller.
    pub fn run(self, routes: Router, allowed: &[Origin], stop: StopSignal) -> BoxFuture<'_, ()> {
        Box::pin(self.accept_until(routes, allowed, stop))
    }

    async fn accept_until(self, routes: Router, allowed: &[Origin], mut stop: StopSignal) {
        let mut guard = OriginGuard::new(self.address, &self.host, allowed);
        guard.is_private = self.is_private;
        let gate = Arc::new(Gate::new(guard, allowed, routes));
        let stopping = watch::Sender::new(());
        let mut connections = Connections::within_file_limit();
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                () = &mut stop => break,
            };
            match accepted {
                Ok((stream, peer)) => {
                    tokio::spawn(serve_connection(
                        stream,
                        peer.ip(),
                        connections.admit().await,
                        gate.clone(),
                        stopping.subscribe(),
                    ));
                }
                Err(error) => {
                    // Most likely out of file handles, although connections take only half.
                    tracing::warn!("can't accept a connection: {error}");
                    connections.evict_idlest();
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            }
        }
        drop(self.listener);
        stopping.send_replace(());
        let _ = tokio::time::timeout(STOP_TIMEOUT, stopping.closed()).await;
    }
}

async fn serve_connection(
    stream: TcpStream,
    peer: IpAddr,
    slot: Arc<Slot>,
    gate: Arc<Gate>,
    mut stop: watch::Receiver<()>,
) {
    let _ = stream.set_nodelay(true);
    let (gate, slot) = (&gate, &slot);
    let service = service_fn(|request| async move {
        slot.mark_used();
        Ok::<_, Infallible>(gate.pass(hyper::Request::map(request, Body::new), peer).await)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(LARGEST_BUFFER)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    let patience = tokio::select! {
        biased;
        _ = &mut connection => return,
        _ = stop.changed() => STOP_TIMEOUT,
        () = slot.evicted() => EVICTION_TIMEOUT,
    };
    connection.as_mut().graceful_shutdown();
    let _ = tokio::time::timeout(patience, connection).await;
}

/// Starts to listen at once for Ctrl-C, `SIGTERM` and the closing of the terminal.
pub fn stop_signal() -> io::Result<StopSignal> {
    stop::watch()?;
    let (sender, stopped) = tokio::sync::oneshot::channel();
    std::thread::Builder::new().spawn(move || {
        stop::wait();
        sender.send(())
    })?;
    Ok(Box::pin(async move { stopped.await.unwrap_or_default() }))
}
