//! Judges the server's certificate, and checks that the server holds its key.

use std::path::Path;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, RootCertStore, SignatureScheme};
use x509_cert::der::Encode;
use x509_cert::ext::pkix::NameConstraints;

use super::certificate::{Algorithms, Certificate};
use super::chain::Search;
use super::{read_all, revocation};

type TlsResult<T> = Result<T, rustls::Error>;

/// Whose certificate the server may show.
#[derive(Debug)]
pub(super) struct Trust {
    roots: Vec<CertificateDer<'static>>,
    /// Where the roots are from.
    source: String,
    /// The host that it must be for, if that is checked.
    name: Option<String>,
    revoked: Option<Vec<revocation::List>>,
}

impl Trust {
    /// Without a file, the roots are the machine's.
    pub(super) fn read(
        file: Option<&Path>,
        name: Option<String>,
        revoked: Option<Vec<revocation::List>>,
    ) -> Result<Self, String> {
        let (roots, source) = match file {
            Some(file) => (read_all(file, "certificate")?, file.display().to_string()),
            None => (
                rustls_native_certs::load_native_certs().certs,
                "this computer's trust store; name yours in `sslrootcert`".to_owned(),
            ),
        };
        Ok(Self { roots, source, name, revoked })
    }

    fn check(&self, shown: &Shown<'_>) -> Result<(), String> {
        if self.roots.is_empty() && self.revoked.is_none() {
            // A bare container has no trust store.
            let roots = webpki_roots::TLS_SERVER_ROOTS.iter().cloned().collect();
            return self.check_as_on_the_web(shown, &roots);
        }
        let read_each = |all: &[CertificateDer<'_>]| -> Vec<_> {
            all.iter().filter_map(|bytes| Certificate::read(bytes).ok()).collect()
        };
        let own =
            Certificate::read(shown.own).map_err(|_| "the server's certificate is damaged")?;
        let (roots, others) = (&read_each(&self.roots), &read_each(shown.others));
        let search = Search { roots, others, algorithms: shown.algorithms, now: shown.now };
        let chain = (search.from(&own)?)
            .ok_or_else(|| format!("{own} is not signed by an authority in {}", self.source))?;
        if let Some(lists) = &self.revoked {
            revocation::check(&chain, lists, shown.algorithms, shown.now)?;
        }
        // Limits on an authority's names are left to rustls.
        for issuer in &chain[1..] {
            if issuer.extension::<NameConstraints>()?.is_some() {
                let mut roots = RootCertStore::empty();
                roots.add_parsable_certificates(self.roots.iter().cloned());
                return self.check_as_on_the_web(shown, &roots);
            }
        }
        self.name.as_ref().map_or(Ok(()), |name| own.check_name(name))
    }

    fn check_as_on_the_web(&self, shown: &Shown<'_>, roots: &RootCertStore) -> Result<(), String> {
        let Shown { own, others, algorithms, now } = *shown;
        let name = self.name.as_deref().map(ServerName::try_from).transpose();
        let name = name.map_err(|error| error.to_string())?;
        let checked = ParsedCertificate::try_from(own).and_then(|own| {
            verify_server_cert_signed_by_trust_anchor(&own, roots, others, now, algorithms)?;
            name.map_or(Ok(()), |name| verify_server_name(&own, &name))
        });
        checked.map_err(|error| error.to_string())
    }
}

/// What a server sent, and what it is judged by.
struct Shown<'a> {
    own: &'a CertificateDer<'a>,
    others: &'a [CertificateDer<'a>],
    algorithms: Algorithms,
    now: UnixTime,
}

#[derive(Debug)]
pub(super) struct Verifier {
    /// Without it, the connection is encrypted but anyone may answer.
    pub(super) trust: Option<Trust>,
    pub(super) algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        others: &[CertificateDer<'_>],
        _name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> TlsResult<ServerCertVerified> {
        if let Some(trust) = &self.trust {
            let shown = Shown { own, others, algorithms: self.algorithms.all, now };
            trust.check(&shown).map_err(rustls::Error::General)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        let certificate = Certificate::read(certificate).or(Err(CertificateError::BadEncoding))?;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = schemes.flat_map(|(_, algorithms)| *algorithms);
        if !certificate.has_signed(message, signed.signature(), algorithms) {
            return Err(CertificateError::BadSignature.into());
        }
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> TlsResult<HandshakeSignatureValid> {
        let key = Certificate::read(certificate)
            .and_then(|certificate| certificate.fields.subject_public_key_info.to_der())
            .or(Err(CertificateError::BadEncoding))?;
        crypto::verify_tls13_signature_with_raw_key(message, &key.into(), signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
