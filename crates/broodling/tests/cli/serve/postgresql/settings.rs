//! Where settings come from, on a server without TLS.

use std::net::TcpListener;

use super::beside_psql::Bench;
use super::beside_psql::Outcome::{Both, Neither, PoundGets, PoundSays};

#[test]
fn settings_mean_what_they_mean_to_psql() {
    let Some(bench) = Bench::start() else { return };
    strings_and_variables(&bench);
    ways_of_logging_in(&bench);
    several_hosts(&bench);
    services(&bench);
    passwords(&bench);
}

fn strings_and_variables(bench: &Bench) {
    bench.check(&[
        ("postgresql://", Both("open")),
        ("host=127.0.0.1 port=<port> user = ada password='SECRET' dbname=pets", Both("ada")),
        ("PGUSER=ada; PGPASSWORD=SECRET; PGAPPNAME=mine; postgres:///pets", Both("ada mine")),
        ("PGPASSWORD=wrong; postgres://ada:SECRET@127.0.0.1:<port>/p%65ts", Both("ada")),
        ("PGOPTIONS=-c application_name=x -c nonsense=1; dbname=pets", Neither("nonsense")),
        ("PGHOST=<socket>; PGSSLMODE=verify-full; dbname=pets", Both("open socket")),
        ("postgres:///pets?host=<socket>&requirepeer=no-such-user", Neither("requirepeer")),
        ("host=pets.invalid hostaddr=127.0.0.1", Both("open")),
        ("sslmode=allow gssencmode=disable client_encoding=auto keepalives_count=3", Both("open")),
        ("PGSSLMODE=verify-full; postgres://127.0.0.1:<port>/pets", Neither("has no TLS")),
        ("PGSSLMODE=require; sslmode=disable", Both("open")),
        ("PGREQUIRESSL=1; dbname=pets", Neither("has no TLS")),
        ("PGSSLMODE=sure; dbname=pets", Neither("PGSSLMODE: `sslmode` must be one of")),
        ("PGGSSENCMODE=require; dbname=pets", PoundSays("gssencmode")),
        ("PGCHANNELBINDING=require; user=ada password=SECRET", Neither("channel binding")),
        ("user=clear password=SECRET", Both("clear")),
        ("user=ada password=xSECRET", Neither("password authentication failed")),
        ("dbname=nothing password=SECRET", Neither("does not exist")),
    ]);
}

fn ways_of_logging_in(bench: &Bench) {
    let cases = [
        ("user=ada password=SECRET require_auth=scram-sha-256", Both("ada")),
        ("PGREQUIREAUTH=!password; user=clear password=SECRET", Neither("is `password`")),
        ("require_auth=md5,scram-sha-256", Neither("is `none`")),
    ];
    bench.check_since(16, &cases);
}

fn several_hosts(bench: &Bench) {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent = silent.local_addr().unwrap().port();
    let after_silence = format!("postgres://127.0.0.1:{silent},127.0.0.1:<port>?connect_timeout=2");
    bench.check(&[
        ("host=<socket>/none,127.0.0.1 target_session_attrs=read-write", Both("open")),
        (&after_silence, PoundGets("open")),
        ("target_session_attrs=prefer-standby", Both("open")),
        ("PGTARGETSESSIONATTRS=standby; dbname=pets", Neither("not `standby`")),
        ("port=<port>,<port>", Neither("one for each host")),
    ]);
}

fn services(bench: &Bench) {
    let own = "# Mine\n[other]\nuser=nobody\n[pets]\r\nuser=ada\npassword=SECRET\nuser=nobody\n";
    bench.write(".pg_service.conf", own, 0o600);
    bench.write("pg_service.conf", "[pets]\nuser=nobody\n[shared]\nuser=only_plain\n", 0o644);
    bench.write("broken.conf", "[pets]\nSECRET\n", 0o644);
    bench.check(&[
        ("service=pets", Both("ada")),
        ("PGSERVICE=pets; user=clear", Both("clear")),
        ("postgres://?service=shared", Both("only_plain")),
        ("service=missing", Neither("the service is not in")),
        ("PGSERVICEFILE=broken.conf; service=pets", Neither("broken.conf: line 2")),
    ]);
}

fn passwords(bench: &Bench) {
    let lines =
        "# Mine\n127.0.0.1:1:*:*:wrong\n127.0.0.1:<port>:pets:ada:SECRET\r\n*:*:*:*:wrong\n";
    bench.check(&[("user=ada", Neither("it asks for a password"))]);
    bench.write(".pgpass", lines, 0o600);
    bench.write("loose", lines, 0o644);
    bench.write("other", "localhost:*:*:clear:SECRET", 0o600);
    bench.write("marked", "\u{FEFF}*:*:*:*:SECRET", 0o600);
    bench.check(&[
        ("user=ada", Both("ada")),
        ("user=clear", Neither("password authentication failed")),
        ("PGPASSWORD=wrong; user=ada", Neither("password authentication failed")),
        ("PGPASSFILE=other; host=localhost hostaddr=127.0.0.1 user=clear", Both("clear")),
        ("passfile=other user=ada", Neither("other has no line for")),
        ("passfile=loose user=ada", Neither("chmod 600")),
        ("passfile=marked user=ada", PoundGets("ada")),
    ]);
}
