//! Behind PgBouncer in transaction mode.

use serde_json::json;
use testdb::{Bouncer, Cluster};

use super::limits::crowd;
use crate::desk::skip;
use crate::serve::harness::{self, Database};

pub(in crate::serve) struct Pooled {
    bouncer: Bouncer,
    cluster: Cluster,
}

impl Pooled {
    pub(in crate::serve) fn start(settings: &str) -> Option<Self> {
        let Some(program) = testdb::find_pgbouncer() else {
            skip("PgBouncer is not installed");
            return None;
        };
        let cluster = harness::postgres()?;
        // The sessions of one case's database make room for the next one's.
        let settings = format!("server_idle_timeout = 1\n{settings}");
        Some(Self { bouncer: Bouncer::start(&program, &cluster, &settings), cluster })
    }

    pub(in crate::serve) fn database(&self, name: &str) -> Database<'_> {
        Database { location: self.bouncer.url(name), ..Database::postgres(&self.cluster, name) }
    }
}

/// Notes the settings under which each row is written.
const WITNESS: &str = "CREATE TABLE seen (what TEXT, settings TEXT);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO seen VALUES (TG_OP || TG_TABLE_NAME, concat_ws(' ',
            current_setting('synchronous_commit'), current_setting('transaction_isolation'),
            current_setting('idle_in_transaction_session_timeout')));
        RETURN NULL;
    END $$;
    CREATE TRIGGER note AFTER INSERT OR UPDATE ON pets FOR EACH ROW EXECUTE FUNCTION note();
    CREATE TRIGGER note AFTER INSERT OR UPDATE ON eggs FOR EACH ROW EXECUTE FUNCTION note()";

#[test]
fn our_settings_hold_for_each_write_and_reach_no_other_client() {
    // With one session, whatever we leave in it is what the next client finds.
    let Some(pooled) = Pooled::start("default_pool_size = 1\nserver_idle_timeout = 0") else {
        return;
    };
    let cluster = &pooled.cluster;
    let defaults = "ALTER ROLE pound SET synchronous_commit = off;
        ALTER ROLE pound SET default_transaction_isolation = serializable";
    cluster.sql(&cluster.url("postgres"), defaults);
    let (shared, direct) = (pooled.database("shared"), Database::postgres(cluster, "direct"));
    let _servers = [&shared, &direct].map(|database| {
        let server = database.serve(&[]);
        database.execute(WITNESS);
        server.store(json!({"name": "Bean"})).is(201);
        server.act("/fabagotchi/1/wake").is(200);
        let egg = server.post("/eggs", json!({"key": "found"})).is(201);
        server.post(&format!("/eggs/{}/adopt", egg["id"]), json!({"name": "Pip"})).is(201);
        assert_eq!(database.count("(SELECT DISTINCT what FROM seen) AS kinds"), 4);
        assert_eq!(database.count("seen WHERE settings <> 'on read committed 10s'"), 0);
        server
    });
    // PgBouncer sets these two for each client.
    let left = "pg_settings WHERE source = 'session'
        AND name NOT IN ('application_name', 'client_encoding')";
    assert_eq!(shared.count(left), 0);
    assert_eq!(shared.count("pg_prepared_statements"), 0);
}

#[test]
fn a_poolers_limit_of_clients_only_makes_requests_wait() {
    let Some(pooled) = Pooled::start("max_client_conn = 3") else { return };
    crowd(&pooled.database("pound").serve(&[]));
}
