//! TLS, with certificates that the `openssl` command makes as PostgreSQL's manual has it do.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::beside_psql::Bench;
use super::beside_psql::Outcome::{Both, Neither, PoundGets, PoundSays};
use crate::desk::{Desk, Ran, skip};

const TLS: &str = "open TLSv1.3";
const AUTHORITY: &str = "basicConstraints=critical,CA:true";
/// Checks the name `db.test`, with no look-up of it.
const FULL: &str = "host=db.test hostaddr=127.0.0.1 sslmode=verify-full sslrootcert=root.crt";

fn openssl(desk: &Desk, words: &str) {
    let mut command = Command::new("openssl");
    let output = command.args(words.split(' ')).current_dir(desk.path("")).output().unwrap();
    assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
}

fn has_openssl() -> bool {
    let version = Command::new("openssl").arg("version").output();
    let is_there = version.is_ok_and(|version| version.stdout.starts_with(b"OpenSSL"));
    if !is_there {
        skip("OpenSSL is not installed");
    }
    is_there
}

/// Makes NAME.key and NAME.crt. Without extensions, OpenSSL up to 3.1 makes it of version 1.
fn issue(desk: &Desk, name: &str, subject: &str, issuer: &str, extensions: &str) {
    let key = if name == "root" { "rsa:2048" } else { "ec -pkeyopt ec_paramgen_curve:P-256" };
    let files = format!("-out {name}.csr -keyout {name}.key");
    openssl(desk, &format!("req -new -nodes -newkey {key} {files} -subj /CN={subject}"));
    let signer = match issuer {
        "" => format!("-signkey {name}.key"),
        _ => format!("-CA {issuer}.crt -CAkey {issuer}.key -CAcreateserial"),
    };
    desk.write("extensions", extensions);
    let extensions = if extensions.is_empty() { "" } else { " -extfile extensions" };
    openssl(desk, &format!("x509 -req -in {name}.csr -text -out {name}.crt {signer}{extensions}"));
}

fn bench() -> Option<Bench> {
    let bench = has_openssl().then(Bench::start)??;
    issue(&bench.desk, "root", "root.test", "", AUTHORITY);
    issue(&bench.desk, "server", "db.test", "root", "");
    Some(bench)
}

#[test]
fn tls_is_used_and_checked_as_by_psql() {
    let Some(bench) = bench() else { return };
    bench.show(&["server.crt"], "server.key");
    modes(&bench);
    newer_settings(&bench);
    client_certificates(&bench);
    revocation(&bench);
    // In the usual places, the files need no setting.
    for (from, to) in [
        ("stranger.crt", "root.crt"),
        ("holder.crt", "postgresql.crt"),
        ("holder.key", "postgresql.key"),
    ] {
        bench.write(&format!(".postgresql/{to}"), &bench.desk.read(from), 0o600);
    }
    bench.check(&[
        ("sslmode=require", Neither("not signed by an authority in")),
        ("dbname=pets", Both("open")),
        ("user=holder sslrootcert=root.crt", Both("holder TLSv1.3 /CN=holder")),
        ("sslrootcert=root.crt sslcertmode=disable", PoundGets(TLS)),
    ]);
}

fn modes(bench: &Bench) {
    // It has the true root's name, but another key.
    issue(&bench.desk, "stranger", "root.test", "", AUTHORITY);
    bench.check(&[
        ("dbname=pets", Both(TLS)),
        ("sslmode=disable", Both("open")),
        ("sslmode=allow", Both("open")),
        ("sslmode=allow user=only_tls", Both("only_tls TLSv1.3")),
        ("user=only_plain", Both("only_plain")),
        ("sslmode=require user=only_plain", Neither("pg_hba.conf")),
        ("sslmode=require ssl_max_protocol_version=TLSv1.2", Both("open TLSv1.2")),
        ("user=ada password=SECRET channel_binding=require", Both("ada TLSv1.3")),
        (FULL, Both(TLS)),
        ("sslmode=verify-ca sslrootcert=root.crt", Both(TLS)),
        ("sslmode=require sslrootcert=root.crt", Both(TLS)),
        (
            "PGSSLMODE=verify-full; PGSSLROOTCERT=root.crt; dbname=pets",
            Neither("not for \"127.0.0.1\""),
        ),
        ("sslmode=verify-ca sslrootcert=stranger.crt", Neither("not signed by an authority in")),
        ("sslmode=require sslrootcert=stranger.crt", Neither("not signed by an authority in")),
        ("sslmode=verify-ca sslrootcert=missing.crt", Neither("missing.crt")),
        ("sslmode=verify-ca sslrootcert=root.key", Neither("root.key holds no certificate")),
        ("PGSSLROOTCERT=missing.crt; sslmode=require", Both(TLS)),
        (
            "host=db.test hostaddr=127.0.0.1 sslmode=verify-full",
            Neither("this computer's trust store"),
        ),
        ("SSL_CERT_FILE=root.crt; sslmode=verify-ca", PoundSays("not for \"127.0.0.1\"")),
        // Here psql would go on without TLS, or without the check.
        ("sslrootcert=stranger.crt", PoundSays("not signed by an authority in")),
        ("sslmode=require sslrootcert=missing.crt", PoundSays("missing.crt")),
    ]);
}

fn newer_settings(bench: &Bench) {
    let cases = [
        ("SSL_CERT_FILE=root.crt; host=db.test hostaddr=127.0.0.1 sslrootcert=system", Both(TLS)),
        ("sslmode=require sslcertmode=require", Neither("sslcertmode")),
    ];
    bench.check_since(16, &cases);
    // The server must know this one too.
    if bench.version() >= 17 {
        bench.check(&[("sslmode=require sslnegotiation=direct", Both(TLS))]);
    }
}

fn client_certificates(bench: &Bench) {
    issue(&bench.desk, "holder", "holder", "root", "");
    bench.write("loose.key", &bench.desk.read("holder.key"), 0o644);
    openssl(&bench.desk, "pkey -in holder.key -out locked.key -aes128 -passout pass:hunter2");
    let with_key = |key| format!("user=holder sslmode=require sslcert=holder.crt sslkey={key}");
    bench.check(&[
        (&with_key("holder.key"), Both("holder TLSv1.3 /CN=holder")),
        (
            "PGSSLCERT=holder.crt; PGSSLKEY=holder.key; user=holder",
            Both("holder TLSv1.3 /CN=holder"),
        ),
        ("user=holder", Neither("requires a valid client certificate")),
        (&with_key("loose.key"), Neither("chmod 600")),
        (&with_key("server.key"), Neither("server.key is not the key of holder.crt")),
        (&with_key("locked.key sslpassword=SECRET"), PoundSays("locked.key is encrypted")),
    ]);
}

fn revocation(bench: &Bench) {
    let desk = &bench.desk;
    desk.write("index", "");
    desk.write("ca.cnf", "[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\n");
    let ca = |name, words| {
        openssl(desk, &format!("ca -config ca.cnf -cert {name}.crt -keyfile {name}.key {words}"));
    };
    ca("root", "-gencrl -crldays 9 -out empty.crl");
    ca("stranger", "-gencrl -crldays 9 -out forged.crl");
    ca("root", "-revoke server.crt");
    ca("root", "-gencrl -crldays 9 -out revoked.crl");
    desk.write("lists/revoked.crl", desk.read("revoked.crl"));
    openssl(desk, "rehash lists");
    bench.check(&[
        (&format!("{FULL} sslcrl=empty.crl"), Both(TLS)),
        (&format!("{FULL} sslcrl=forged.crl"), Neither("no current revocation list")),
        (&format!("PGSSLCRL=revoked.crl; {FULL}"), Neither("has been revoked")),
        (&format!("{FULL} sslcrldir=lists"), Neither("has been revoked")),
    ]);
}

#[test]
fn a_servers_certificate_is_judged_as_by_psql() {
    let Some(bench) = bench() else { return };
    let desk = &bench.desk;

    openssl(
        desk,
        "req -new -x509 -days 365 -nodes -text -out own.crt -keyout own.key -subj /CN=localhost",
    );
    bench.show(&["own.crt"], "own.key");
    bench.check(&[
        ("dbname=pets", Both(TLS)),
        ("host=localhost hostaddr=127.0.0.1 sslmode=verify-full sslrootcert=own.crt", Both(TLS)),
        (
            "sslmode=verify-ca sslrootcert=own.crt ssl_max_protocol_version=TLSv1.2",
            Both("open TLSv1.2"),
        ),
        ("sslmode=verify-ca sslrootcert=root.crt", Neither("not signed")),
    ]);

    issue(desk, "named", "db.test", "root", "subjectAltName=DNS:*.pets.test,IP:127.0.0.1");
    bench.show(&["named.crt"], "named.key");
    bench.check(&[
        (&FULL.replace("db.test", "DB.pets.test"), Both(TLS)),
        (&FULL.replace("db.test", "127.0.0.1"), Both(TLS)),
        (&FULL.replace("db.test", "a.db.pets.test"), Neither("not for")),
        (FULL, Neither("not for")),
    ]);

    // The extensions of an authority below the root, and of the server's own certificate.
    let own_name = "subjectAltName=DNS:db.test";
    let limited = |name| format!("{AUTHORITY}\nnameConstraints=critical,permitted;DNS:{name}");
    for (middle, own, outcome) in [
        (AUTHORITY, "", Both(TLS)),
        ("", "", Neither("no right to sign")),
        ("basicConstraints=CA:false", "", Neither("no right to sign")),
        (&format!("{AUTHORITY}\nkeyUsage=digitalSignature"), "", Neither("no right to sign")),
        (&limited("db.test"), own_name, Both(TLS)),
        (&limited("other.test"), own_name, Neither("NameConstraint")),
        (AUTHORITY, "extendedKeyUsage=clientAuth", Neither("not meant for a server")),
        (AUTHORITY, "1.2.3.4=critical,ASN1:NULL", Neither("unknown extension")),
    ] {
        eprintln!("{middle:?} above {own:?}");
        issue(desk, "middle", "middle.test", "root", middle);
        issue(desk, "leaf", "db.test", "middle", own);
        bench.show(&["leaf.crt", "middle.crt"], "leaf.key");
        bench.check(&[(FULL, outcome)]);
    }

    issue(desk, "upper", "upper.test", "root", &format!("{AUTHORITY},pathlen:0"));
    issue(desk, "middle", "middle.test", "upper", AUTHORITY);
    issue(desk, "leaf", "db.test", "middle", "");
    bench.show(&["leaf.crt", "middle.crt", "upper.crt"], "leaf.key");
    bench.check(&[(FULL, Neither("no right to sign"))]);

    desk.write("index", "");
    let settings =
        "database=index\ndefault_md=sha256\nnew_certs_dir=.\nserial=root.srl\npolicy=any";
    desk.write("ca.cnf", format!("[ca]\ndefault_ca=own\n[own]\n{settings}\n[any]\nCN=supplied\n"));
    let dates = "-startdate 200101000000Z -enddate 210101000000Z";
    let signer = "-config ca.cnf -cert root.crt -keyfile root.key";
    openssl(desk, &format!("ca -batch {signer} -in server.csr -out old.crt {dates}"));
    bench.show(&["old.crt"], "server.key");
    bench.check(&[("sslmode=require", Both(TLS)), (FULL, Neither("expired at 2021"))]);
}

#[test]
fn a_pound_behind_https_is_trusted_if_the_machine_trusts_it() {
    if !has_openssl() {
        return;
    }
    // OpenSSL's own server answers each path with the file of that name.
    let desk = Desk::with(&[("fabagotchi", "[]")]);
    issue(&desk, "root", "root.test", "", AUTHORITY);
    issue(&desk, "server", "pets.test", "root", "subjectAltName=IP:127.0.0.1");
    let mut command = Command::new("openssl");
    command.args("s_server -WWW -accept 127.0.0.1:0 -cert server.crt -key server.key".split(' '));
    command.current_dir(desk.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = command.spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok);
    let address = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(str::to_owned)).unwrap();

    let visit = |roots: Option<&str>| {
        let words = format!("tame --seed 1 --pound https://ada:hunter2@{address}");
        let (desk, roots) = (Desk::with(&[]), roots.map(|name| desk.path(name)));
        let mut command = desk.command(&words);
        command.envs(roots.map(|roots| ("SSL_CERT_FILE", roots)));
        Ran::of(command, "Ada\n1\npound\n").out
    };
    let (trusting, wary) = (visit(Some("root.crt")), visit(None));
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(trusting.contains("No pet has hatched yet."), "{trusting}");
    assert!(wary.contains("UnknownIssuer") && !wary.contains("hunter2"), "{wary}");
}
