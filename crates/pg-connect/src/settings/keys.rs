//! Every setting that libpq knows, with its variable and the values that are taken for it here.

pub(super) enum Takes {
    Text,
    /// Any bytes, which are never shown.
    Secret,
    Number,
    OneOf(&'static [&'static str]),
}

pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) variable: Option<&'static str>,
    pub(super) takes: Takes,
}

const fn key(name: &'static str, variable: &'static str, takes: Takes) -> Key {
    Key { name, variable: if variable.is_empty() { None } else { Some(variable) }, takes }
}

use Takes::{Number, OneOf, Secret, Text};

const NEED: Takes = OneOf(&["disable", "prefer", "require"]);
const SSL_MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];
const TARGETS: [&str; 6] =
    ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"];

pub(super) const KEYS: &[Key] = &[
    key("service", "PGSERVICE", Text),
    key("host", "PGHOST", Text),
    key("hostaddr", "PGHOSTADDR", Text),
    key("port", "PGPORT", Text),
    key("dbname", "PGDATABASE", Text),
    key("target_session_attrs", "PGTARGETSESSIONATTRS", OneOf(&TARGETS)),
    key("load_balance_hosts", "PGLOADBALANCEHOSTS", OneOf(&["disable", "random"])),
    key("user", "PGUSER", Text),
    key("password", "PGPASSWORD", Secret),
    key("passfile", "PGPASSFILE", Text),
    key("channel_binding", "PGCHANNELBINDING", NEED),
    key("require_auth", "PGREQUIREAUTH", Text),
    key("requirepeer", "PGREQUIREPEER", Text),
    key("options", "PGOPTIONS", Text),
    key("application_name", "PGAPPNAME", Text),
    key("fallback_application_name", "", Text),
    key("connect_timeout", "PGCONNECT_TIMEOUT", Number),
    key("keepalives", "", Number),
    key("keepalives_idle", "", Number),
    key("keepalives_interval", "", Number),
    key("keepalives_count", "", Number),
    key("tcp_user_timeout", "", Number),
    key("sslmode", "PGSSLMODE", OneOf(&SSL_MODES)),
    key("sslnegotiation", "PGSSLNEGOTIATION", OneOf(&["postgres", "direct"])),
    key("sslrootcert", "PGSSLROOTCERT", Text),
    key("sslcrl", "PGSSLCRL", Text),
    key("sslcrldir", "PGSSLCRLDIR", Text),
    key("sslcert", "PGSSLCERT", Text),
    key("sslkey", "PGSSLKEY", Text),
    key("sslpassword", "", Secret),
    key("sslcertmode", "PGSSLCERTMODE", OneOf(&["disable", "allow", "require"])),
    key("sslsni", "PGSSLSNI", Number),
    key("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", Text),
    key("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", Text),
    // Of these, only the values that ask for nothing special are taken.
    key("gssencmode", "PGGSSENCMODE", OneOf(&["disable", "prefer"])),
    key("replication", "", OneOf(&["0", "false", "no", "off"])),
    key("min_protocol_version", "PGMINPROTOCOLVERSION", OneOf(&["3.0"])),
    // These make no difference: text is always UTF-8, and the rest serve what is never used.
    key("client_encoding", "", Text),
    key("max_protocol_version", "", Text),
    key("sslcompression", "", Text),
    key("krbsrvname", "", Text),
    key("gsslib", "", Text),
    key("gssdelegation", "", Text),
];

pub(super) fn find(name: &str) -> Option<&'static Key> {
    KEYS.iter().find(|key| key.name == name)
}

/// Older spellings, as the setting and value that they stand for.
pub(super) fn modern<'a>(name: &'a str, value: &'a [u8]) -> (&'a str, &'a [u8]) {
    match (name, value) {
        ("ssl", b"true") | ("requiressl", [b'1', ..]) => ("sslmode", b"require"),
        ("requiressl", _) => ("sslmode", b"prefer"),
        _ => (name, value),
    }
}

pub(super) fn is_known(name: &str) -> bool {
    find(name).is_some() || matches!(name, "ssl" | "requiressl")
}

pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let distances = KEYS.iter().map(|key| (strsim::osa_distance(&name, key.name), key.name));
    distances.min().filter(|(edits, _)| *edits <= 2).map(|(_, known)| known)
}
