//! HTTP load: each connection sends its next request when its last one is answered.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

pub(super) struct Connection {
    address: String,
    reader: BufReader<TcpStream>,
    line: String,
}

impl Connection {
    pub(super) fn open(address: &str) -> Result<Self> {
        let socket = TcpStream::connect(address)?;
        socket.set_nodelay(true)?;
        let reader = BufReader::with_capacity(64 * 1024, socket);
        Ok(Self { address: address.to_owned(), reader, line: String::new() })
    }

    /// Copies the answer's body to `sink`.
    pub(super) fn get(&mut self, path: &str, sink: &mut impl Write) -> Result<()> {
        self.exchange(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.address), sink)
    }

    pub(super) fn post(&mut self, path: &str, json: &str) -> Result<()> {
        let (host, length) = (&self.address, json.len());
        let request = format!(
            "POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Type: application/json\r\n\
             Content-Length: {length}\r\n\r\n{json}"
        );
        self.exchange(&request, &mut io::sink())
    }

    fn exchange(&mut self, request: &str, sink: &mut impl Write) -> Result<()> {
        self.reader.get_mut().write_all(request.as_bytes())?;
        let status = self.next_line()?;
        ensure!(status.starts_with("HTTP/1.1 2"), "{request:?} was answered with {status:?}");
        let mut length = None;
        while let Some((name, value)) = self.next_line()?.split_once(": ") {
            if name.eq_ignore_ascii_case("content-length") {
                length = Some(value.parse()?);
            }
        }
        if let Some(length) = length {
            return self.copy(length, sink);
        }
        loop {
            let chunk = u64::from_str_radix(self.next_line()?, 16)?;
            self.copy(chunk, sink)?;
            self.next_line()?;
            if chunk == 0 {
                return Ok(());
            }
        }
    }

    fn next_line(&mut self) -> Result<&str> {
        self.line.clear();
        self.reader.read_line(&mut self.line)?;
        self.line.strip_suffix("\r\n").context("the server hung up")
    }

    fn copy(&mut self, length: u64, sink: &mut impl Write) -> Result<()> {
        let copied = io::copy(&mut (&mut self.reader).take(length), sink)?;
        ensure!(copied == length, "the answer was cut short");
        Ok(())
    }
}

/// When a load ends.
#[derive(Clone, Copy)]
pub(super) enum Until {
    Elapsed(Duration),
    Sent(usize),
}

/// Shares the connections among the servers, and numbers the requests from 0.
/// Gives how many were answered, and in how many seconds.
pub(super) fn drive(
    addresses: &[&str],
    connections: usize,
    until: Until,
    request: impl Fn(&mut Connection, usize) -> Result<()> + Sync,
) -> Result<(f64, f64)> {
    let start = Instant::now();
    let goes_on = |number: &usize| match until {
        Until::Elapsed(time) => start.elapsed() < time,
        Until::Sent(count) => *number < count,
    };
    let send_all = |first: usize| -> Result<usize> {
        let mut connection = Connection::open(addresses[first % addresses.len()])?;
        let mut numbers = (first..).step_by(connections).take_while(goes_on);
        numbers.try_fold(0, |sent, number| request(&mut connection, number).map(|()| sent + 1))
    };
    let answered: usize = thread::scope(|scope| {
        let senders: Vec<_> =
            (0..connections).map(|first| scope.spawn(move || send_all(first))).collect();
        let counts = senders.into_iter().map(|sender| sender.join().expect("senders don't panic"));
        counts.sum::<Result<_>>()
    })?;
    Ok((answered as f64, start.elapsed().as_secs_f64()))
}
