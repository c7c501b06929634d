//! Seconds of CPU time, user and system together, from Linux's `/proc`.

use anyhow::Result;

const TICKS_A_SECOND: f64 = 100.0;

pub(super) fn of_process(id: u32) -> Result<f64> {
    pair_in_stat(id, 14)
}

/// Of the programs that we have waited for, and those that they waited for.
pub(super) fn of_finished_children() -> Result<f64> {
    pair_in_stat(std::process::id(), 16)
}

/// `field` is numbered as in proc(5), where the third comes after the program's name.
fn pair_in_stat(id: u32, field: usize) -> Result<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{id}/stat"))?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    let ticks = fields.skip(field - 3).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
    Ok(ticks / TICKS_A_SECOND)
}
