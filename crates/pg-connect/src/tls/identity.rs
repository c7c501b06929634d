//! The client's own certificate and key.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustls::SignatureScheme;
use rustls::client::ResolvesClientCert;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use x509_cert::der::Encode;

use super::certificate::Certificate;
use super::{read_all, read_file};
use crate::Settings;

#[derive(Debug, Default)]
pub(super) struct Identity {
    key: Option<Arc<CertifiedKey>>,
    was_asked_for: AtomicBool,
}

impl Identity {
    /// As in libpq, there is none if the certificate's file isn't there.
    pub(super) fn read(settings: &Settings, provider: &CryptoProvider) -> Result<Self, String> {
        let file = settings.file("sslcert", ".postgresql/postgresql.crt");
        let is_wanted = settings.text("sslcertmode") != Some("disable");
        let Some(file) = file.filter(|file| is_wanted && file.exists()) else {
            return Ok(Self::default());
        };
        let chain: Vec<CertificateDer<'_>> = read_all(&file, "certificate")?;
        let key_file = settings.file("sslkey", ".postgresql/postgresql.key");
        let key_file = key_file.ok_or("`sslcert` needs `sslkey`")?;
        let key = provider.key_provider.load_private_key(read_key(&key_file)?);
        let key = key.map_err(|error| format!("{}: {error}", key_file.display()))?;
        let certified = Certificate::read(&chain[0])
            .and_then(|certificate| certificate.fields.subject_public_key_info.to_der())
            .map_err(|error| format!("{}: {error}", file.display()))?;
        if key.public_key().is_some_and(|public| *public != *certified) {
            return Err(format!("{} is not the key of {}", key_file.display(), file.display()));
        }
        Ok(Self { key: Some(Arc::new(CertifiedKey::new(chain, key))), ..Self::default() })
    }

    pub(super) fn was_sent(&self) -> bool {
        self.key.is_some() && self.was_asked_for.load(Ordering::Relaxed)
    }
}

fn read_key(path: &Path) -> Result<PrivateKeyDer<'static>, String> {
    let (bytes, name) = (read_file(path)?, path.display());
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let metadata = path.metadata().map_err(|error| format!("{name}: {error}"))?;
        // Root may share a key with a group.
        if metadata.mode() & if metadata.uid() == 0 { 0o037 } else { 0o077 } != 0 {
            return Err(format!(
                "{name} is refused while others can use it: run `chmod 600` on it"
            ));
        }
    }
    if String::from_utf8_lossy(&bytes).contains("ENCRYPTED") {
        return Err(format!(
            "{name} is encrypted; give `sslkey` a plain copy, from `openssl pkey -in OLD -out NEW`"
        ));
    }
    (PrivateKeyDer::from_pem_slice(&bytes).ok())
        .or_else(|| PrivateKeyDer::try_from(bytes).ok())
        .ok_or_else(|| format!("{name} holds no private key that can be read"))
}

impl ResolvesClientCert for Identity {
    fn resolve(&self, _: &[&[u8]], _: &[SignatureScheme]) -> Option<Arc<CertifiedKey>> {
        self.was_asked_for.store(true, Ordering::Relaxed);
        self.key.clone()
    }

    fn has_certs(&self) -> bool {
        self.key.is_some()
    }
}
