//! Starts TLS as `sslmode` and its neighbours say.

mod certificate;
mod chain;
mod identity;
mod revocation;
mod verifier;

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::pki_types::ServerName;
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, SupportedProtocolVersion};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio_postgres::tls::{MakeTlsConnect, TlsConnect};
use tokio_postgres_rustls::MakeRustlsConnect;

use self::identity::Identity;
use self::verifier::{Trust, Verifier};
use crate::Settings;
use crate::error::Result;
use crate::hosts::Host;
use crate::login::Channel;
use crate::socket::Stream;

/// Its length, and the code that the protocol gives it.
const REQUEST: [u8; 8] = [0, 0, 0, 8, 0x04, 0xD2, 0x16, 0x2F];

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

pub(crate) struct Tls {
    pub(crate) mode: Mode,
    settings: Settings,
    /// A file of roots that the connection string itself names is never passed over in silence.
    must_use_roots: bool,
    versions: Vec<&'static SupportedProtocolVersion>,
}

impl Tls {
    pub(crate) fn new(settings: &Settings, must_use_roots: bool) -> Result<Self> {
        let uses_system = settings.text("sslrootcert") == Some("system");
        let mode = match settings.text("sslmode") {
            Some("disable") => Mode::Disable,
            Some("allow") => Mode::Allow,
            Some("require") => Mode::Require,
            Some("verify-ca") => Mode::VerifyCa,
            Some("verify-full") => Mode::VerifyFull,
            None if uses_system => Mode::VerifyFull,
            None if must_use_roots => Mode::VerifyCa,
            _ => Mode::Prefer,
        };
        if uses_system && mode < Mode::Require {
            return Err("`sslrootcert=system` needs `sslmode=verify-full`".into());
        }
        if settings.text("sslnegotiation") == Some("direct") && mode < Mode::Require {
            return Err("`sslnegotiation=direct` needs `sslmode=require` or stronger".into());
        }
        let lowest = minor_version(settings, "ssl_min_protocol_version")?.unwrap_or(2);
        let highest = minor_version(settings, "ssl_max_protocol_version")?.unwrap_or(3);
        let versions = [(2, &TLS12), (3, &TLS13)].into_iter();
        let versions: Vec<_> = versions
            .filter(|(minor, _)| (lowest..=highest).contains(minor))
            .map(|it| it.1)
            .collect();
        if versions.is_empty() {
            return Err("`ssl_max_protocol_version` leaves neither TLSv1.2 nor TLSv1.3".into());
        }
        Ok(Self { mode, settings: settings.clone(), must_use_roots, versions })
    }

    /// The channel stays plain if the server has no TLS and the mode can do without.
    pub(crate) async fn start(&self, mut stream: Box<dyn Stream>, host: &Host) -> Result<Channel> {
        if self.settings.text("sslnegotiation") != Some("direct") {
            stream.write_all(&REQUEST).await?;
            match stream.read_u8().await? {
                b'S' => {}
                b'N' if self.mode < Mode::Require => return Ok(Channel::Plain(stream)),
                b'N' => return Err("the server has no TLS, which the settings require".into()),
                _ => return Err("the server didn't answer the request for TLS".into()),
            }
        }
        #[allow(deprecated, reason = "ring lacks post-quantum keys, but builds on a fresh machine")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let identity = Arc::new(Identity::read(&self.settings, &provider)?);
        let algorithms = provider.signature_verification_algorithms;
        let verifier = Verifier { trust: self.trust(host)?, algorithms };
        let mut config = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&self.versions)
            .map_err(|error| error.to_string())?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_client_cert_resolver(identity.clone());
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        config.enable_sni = self.settings.number("sslsni") != Some(0);

        // This name serves SNI alone, which leaves out an address.
        let no_name = Ipv4Addr::UNSPECIFIED.to_string();
        let name = if ServerName::try_from(&*host.name).is_ok() { &host.name } else { &no_name };
        let Ok(connector) = MakeTlsConnect::<Box<dyn Stream>>::make_tls_connect(
            &mut MakeRustlsConnect::new(config),
            name,
        );
        let stream = connector.connect(stream).await.map_err(|error| {
            error.to_string().trim_start_matches("unexpected error: ").to_owned()
        })?;
        if self.settings.text("sslcertmode") == Some("require") && !identity.was_sent() {
            return Err(
                "`sslcertmode` requires a certificate, but none was asked for and sent".into()
            );
        }
        Ok(Channel::Tls(Box::new(stream)))
    }

    /// As in libpq, a file of roots is used in any mode, if it is there.
    fn trust(&self, host: &Host) -> Result<Option<Trust>> {
        let named = self.settings.text("sslrootcert");
        let file = self.settings.file("sslrootcert", ".postgresql/root.crt");
        let must_verify = self.mode >= Mode::VerifyCa;
        let file: Option<PathBuf> = match named {
            Some("system") => None,
            Some(_) if must_verify || self.must_use_roots => file,
            _ => match file.filter(|file| file.exists()) {
                None if !must_verify => return Ok(None),
                file => file,
            },
        };
        // Anyone can get a certificate from a public authority, so then only the name tells.
        let name = (self.mode == Mode::VerifyFull || file.is_none()).then(|| host.name.clone());
        if name.as_ref().is_some_and(String::is_empty) {
            return Err("`host` must be given beside `hostaddr`, to check the certificate".into());
        }
        Ok(Some(Trust::read(file.as_deref(), name, revocation::read(&self.settings)?)?))
    }
}

/// The 3 of `TLSv1.3`.
fn minor_version(settings: &Settings, key: &str) -> Result<Option<usize>> {
    const NAMES: [&str; 4] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];
    let Some(given) = settings.text(key) else { return Ok(None) };
    let minor = NAMES.iter().position(|name| name.eq_ignore_ascii_case(given));
    Ok(Some(minor.ok_or_else(|| format!("`{key}` must be one of {}", NAMES.join(", ")))?))
}

fn read_file(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(bytes.strip_prefix("\u{FEFF}".as_bytes()).map(<[u8]>::to_vec).unwrap_or(bytes))
}

/// Whatever a file holds of one kind, as PEM or as one piece of DER.
fn read_all<T>(path: &Path, what: &str) -> std::result::Result<Vec<T>, String>
where
    T: rustls::pki_types::pem::PemObject + From<Vec<u8>>,
{
    let bytes = read_file(path)?;
    match T::pem_slice_iter(&bytes).collect::<std::result::Result<Vec<_>, _>>() {
        Ok(found) if !found.is_empty() => Ok(found),
        Ok(_) if certificate::Signed::read(&bytes).is_ok() => Ok(vec![bytes.into()]),
        _ => Err(format!("{} holds no {what} that can be read", path.display())),
    }
}
