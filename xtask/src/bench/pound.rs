//! The pound beside Express, with a million pets, and on PostgreSQL.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::cpu_time;
use super::load::{Connection, Until, drive};
use crate::served::Served;
use crate::tools;

const CONNECTIONS: usize = 32;
const ROUNDS: usize = 3;
const ROUND_LENGTH: Until = Until::Elapsed(Duration::from_secs(2));
/// How many pets the reads are spread over.
const READ_PETS: usize = 1000;
const MANY_PETS: usize = 1_000_000;
const PET: &str = r#"{"name":"Bean","age":3,"hunger":2,"alive":true}"#;

pub(super) fn run(binary: &Path, peers: Option<&Path>) -> Result<()> {
    if !cfg!(target_os = "linux") {
        println!("SKIPPED the pound: its CPU time and memory are read from Linux's /proc");
        return Ok(());
    }
    // Not the system's temporary folder, which may be in memory and make every sync free.
    let folder = tempfile::tempdir_in(tools::target())?;
    beside_express(binary, peers, folder.path())?;
    with_many_pets(binary, &folder.path().join("many.db"))?;
    on_postgres(binary)
}

fn beside_express(binary: &Path, peers: Option<&Path>, folder: &Path) -> Result<()> {
    let mut servers = vec![Served::pound(binary, folder.join("pound.db"))?];
    if let Some(peers) = peers {
        let mut command = Command::new(peers.join("run"));
        command.args(["express", "0"]).arg(folder.join("express.db"));
        let mut process = command.stderr(Stdio::piped()).spawn()?;
        let output = process.stderr.take().context("no output")?;
        servers.push(Served::once_listening(process, output, "listening on ")?);
    }
    for server in &servers {
        drive(&[&server.address], CONNECTIONS, Until::Sent(READ_PETS), store)?;
        drive(&[&server.address], CONNECTIONS, ROUND_LENGTH, read)?;
    }
    println!("{:<48}{:>10}{:>10}{:>8}", "The pound on SQLite", "Broodling", "Express", "ratio");
    let reads = in_turns(&servers, |server| {
        let before = cpu_time::of_process(server.process.id())?;
        let (answered, _) = drive(&[&server.address], CONNECTIONS, ROUND_LENGTH, read)?;
        Ok(answered / (cpu_time::of_process(server.process.id())? - before))
    })?;
    compare("GET a pet, per second of server CPU", &reads, 0);
    let writes = in_turns(&servers, |server| per_second(&[&server.address], store))?;
    compare("POST a new pet, durably, per second", &writes, 0);
    let memory = servers.iter().map(peak_megabytes).collect::<Result<Vec<_>>>()?;
    compare("Peak memory under both loads, MB", &memory, 1);
    Ok(())
}

/// Each server's median over rounds in which they take turns, so that both meet the same noise.
fn in_turns<T>(servers: &[T], measure: impl Fn(&T) -> Result<f64>) -> Result<Vec<f64>> {
    let mut figures = vec![Vec::new(); servers.len()];
    for _ in 0..ROUNDS {
        for (server, figures) in servers.iter().zip(&mut figures) {
            figures.push(measure(server)?);
        }
    }
    figures.iter_mut().for_each(|figures| figures.sort_by(f64::total_cmp));
    Ok(figures.iter().map(|figures| figures[ROUNDS / 2]).collect())
}

fn compare(work: &str, figures: &[f64], decimals: usize) {
    let columns: String = figures.iter().map(|figure| format!("{figure:>10.decimals$}")).collect();
    match figures {
        [first, second] => println!("  {work:<46}{columns}{:>8.2}", first / second),
        _ => println!("  {work:<46}{columns}"),
    }
}

fn with_many_pets(binary: &Path, file: &Path) -> Result<()> {
    let server = Served::pound(binary, file)?;
    drive(&[&server.address], 8 * CONNECTIONS, Until::Sent(MANY_PETS), store)?;
    drop(server);

    println!("The pound with {MANY_PETS} pets");
    let server = Served::pound(binary, file)?;
    let mut connection = Connection::open(&server.address)?;
    let start = Instant::now();
    for alive in [true, false] {
        connection.get(&format!("/fabagotchi?alive={alive}&limit=13"), &mut io::sink())?;
    }
    compare("Welcome's two lists, ms", &[start.elapsed().as_secs_f64() * 1000.0], 1);
    let (start, mut counter) = (Instant::now(), PetCounter(0));
    connection.get("/fabagotchi", &mut counter)?;
    ensure!(counter.0 == MANY_PETS, "the listing held {} pets", counter.0);
    compare("Listing them all, seconds", &[start.elapsed().as_secs_f64()], 1);
    let peak = peak_megabytes(&server)?;
    compare("Peak memory, MB", &[peak], 1);
    ensure!(peak < 50.0, "a listing must keep the server under 50 MB");
    Ok(())
}

struct PetCounter(usize);

impl Write for PetCounter {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        // `split` searches with the standard library's optimised code, even in a debug build.
        self.0 += String::from_utf8_lossy(json).split('{').count() - 1;
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn on_postgres(binary: &Path) -> Result<()> {
    let Some(programs) = testdb::find() else {
        println!("SKIPPED the pound on PostgreSQL, which is not installed");
        return Ok(());
    };
    let cluster = testdb::Cluster::create(&programs);
    let url = cluster.database("pound");
    let servers = [Served::pound(binary, &url)?, Served::pound(binary, &url)?];
    let both = servers.each_ref().map(|server| server.address.as_str());
    drive(&both, CONNECTIONS, Until::Sent(READ_PETS), store)?;

    println!(
        "{:<48}{:>10}{:>10}{:>8}",
        "The pound on PostgreSQL", "2 servers", "1 server", "ratio"
    );
    let loads: [(&str, Request); 4] = [
        ("GET a pet, per second", read),
        ("POST a new pet, per second", store),
        ("Feed different pets, per second", |to, number| feed(to, number % READ_PETS + 1)),
        ("Feed one pet, per second", |to, _| feed(to, 1)),
    ];
    for (work, request) in loads {
        compare(work, &in_turns(&[&both[..], &both[..1]], |group| per_second(group, request))?, 0);
    }
    Ok(())
}

type Request = fn(&mut Connection, usize) -> Result<()>;

fn per_second(addresses: &[&str], request: Request) -> Result<f64> {
    let (answered, seconds) = drive(addresses, CONNECTIONS, ROUND_LENGTH, request)?;
    Ok(answered / seconds)
}

fn read(connection: &mut Connection, number: usize) -> Result<()> {
    connection.get(&format!("/fabagotchi/{}", number % READ_PETS + 1), &mut io::sink())
}

fn store(connection: &mut Connection, _: usize) -> Result<()> {
    connection.post("/fabagotchi", PET)
}

fn feed(connection: &mut Connection, id: usize) -> Result<()> {
    connection.post(&format!("/fabagotchi/{id}/feed"), "")
}

/// User and system time of all threads, which Linux counts in hundredths of a second.
fn peak_megabytes(server: &Served) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id()))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}
