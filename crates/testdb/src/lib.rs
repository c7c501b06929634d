//! A throwaway PostgreSQL, and a PgBouncer before it, for tests and benchmarks. Whatever goes
//! wrong here is a panic.

mod bouncer;
mod cluster;
mod process;

pub use bouncer::{Bouncer, find_pgbouncer};
pub use cluster::{Cluster, find};
pub use process::{free_port, without_postgres_settings};
