//! How soon `play` shows its first frame, and how much memory and processor it takes.

#[cfg(target_os = "linux")]
#[path = "../tests/cli/pty.rs"]
#[allow(dead_code)]
mod pty;

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("play: measured on Linux only");
}

#[cfg(target_os = "linux")]
fn main() {
    use std::time::{Duration, Instant};

    const STARTS: usize = 21;
    const PLAY: Duration = Duration::from_secs(5);

    let home = tempfile::tempdir().unwrap();
    let start = |game: &str, graphics: &str| {
        let variables = [("BROODLING_SOUND", "on"), ("BROODLING_GRAPHICS", graphics)];
        let mut terminal = pty::Terminal::run(home.path(), &["play", game], &variables);
        terminal.expect("confirm");
        terminal
    };
    for game in ["builtin:meadow", "builtin:trail"] {
        let mut times = [Duration::ZERO; STARTS].map(|_| {
            let launched = Instant::now();
            let _terminal = start(game, "blocks");
            launched.elapsed()
        });
        times.sort();
        let (median, slowest) = (times[STARTS / 2], times[STARTS - 1]);
        println!(
            "play {game}: first frame after {median:.1?} (median of {STARTS}; slowest {slowest:.1?})"
        );

        for graphics in ["blocks", "kitty"] {
            let mut terminal = start(game, graphics);
            let report = |name: &str, id: u32| {
                std::fs::read_to_string(format!("/proc/{id}/{name}")).unwrap()
            };
            // Start, run right and keep jumping, so that the whole picture moves.
            terminal.send("\r");
            let began = Instant::now();
            while began.elapsed() < PLAY {
                terminal.send("d ");
                std::thread::sleep(Duration::from_millis(250));
            }
            let status = report("status", terminal.process_id());
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            let megabytes = peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0;
            let schedule = report("schedstat", terminal.process_id());
            let busy = Duration::from_nanos(schedule.split(' ').next().unwrap().parse().unwrap());
            let share = 100.0 * busy.as_secs_f64() / began.elapsed().as_secs_f64();
            println!(
                "play {game} at 80×24, {graphics}: {megabytes:.1} MB at most, {share:.1}% of a core"
            );
        }
    }
}
