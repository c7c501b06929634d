//! More connections than the system has files for.

use std::io::Write;
use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::json;

use super::harness::{Database, Server};
use crate::desk::BINARY;

#[test]
fn idle_connections_shut_nobody_out() {
    let database = Database::sqlite();
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -n 128 && exec "$@""#, "sh", BINARY]);
    command.args(["serve", "--port", "0", "--db", &database.location]);
    let server = Server::start(command.stderr(Stdio::null()));
    let address = server.url.trim_start_matches("http://");
    let silences = [
        String::new(),
        "GET /eggs HT".to_owned(),
        format!("GET /health HTTP/1.1\r\nHost: {address}\r\n\r\n"),
        format!("POST /eggs HTTP/1.1\r\nHost: {address}\r\nContent-Length: 9\r\n\r\n"),
    ];
    let connect = |said: &String| {
        let mut socket = TcpStream::connect(address).unwrap();
        socket.write_all(said.as_bytes()).unwrap();
        socket
    };
    let idle: Vec<_> = silences.iter().cycle().take(150).map(connect).collect();

    server.store(json!({"name": "Bean"})).is(201);
    assert_eq!(server.ids(""), [1]);
    // Had the server merely outwaited them, the newest silent one would be closed by now.
    let newest = &idle[148];
    newest.set_nonblocking(true).unwrap();
    assert_eq!(newest.peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}
