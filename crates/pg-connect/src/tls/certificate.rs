//! What a certificate says.
//!
//! rustls reads only certificates of the web's kind. The commands in PostgreSQL's manual make
//! others: of version 1, or their own authority, and with the host in the common name alone.

use std::net::IpAddr;

use rustls::pki_types::{SignatureVerificationAlgorithm, UnixTime};
use x509_cert::TbsCertificate;
use x509_cert::der::asn1::{AnyRef, BitStringRef};
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{self, Decode, Encode, ErrorKind};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;

pub(super) type Algorithms = &'static [&'static dyn SignatureVerificationAlgorithm];

/// The outside of a certificate or of a list of revoked ones.
#[derive(Debug, PartialEq)]
pub(super) struct Signed {
    pub(super) body: Vec<u8>,
    algorithm: Vec<u8>,
    signature: Vec<u8>,
}

impl Signed {
    pub(super) fn read(bytes: &[u8]) -> der::Result<Self> {
        let [body, algorithm, signature] = <[AnyRef<'_>; 3]>::from_der(bytes)?;
        Ok(Self {
            body: body.to_der()?,
            algorithm: algorithm.value().to_vec(),
            signature: signature.decode_as::<BitStringRef<'_>>()?.raw_bytes().to_vec(),
        })
    }

    pub(super) fn is_by(&self, signer: &Certificate, algorithms: Algorithms) -> bool {
        let named = algorithms.iter().filter(|it| *it.signature_alg_id() == *self.algorithm);
        signer.has_signed(&self.body, &self.signature, named)
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Certificate {
    pub(super) signed: Signed,
    pub(super) fields: TbsCertificate,
}

impl Certificate {
    pub(super) fn read(bytes: &[u8]) -> der::Result<Self> {
        let signed = Signed::read(bytes)?;
        let fields = TbsCertificate::from_der(&signed.body)?;
        if AnyRef::from_der(&fields.signature.to_der()?)?.value() != signed.algorithm {
            return Err(ErrorKind::Failed.into());
        }
        Ok(Self { signed, fields })
    }

    pub(super) fn extension<'a, T>(&'a self) -> Result<Option<T>, String>
    where
        T: Decode<'a> + AssociatedOid,
    {
        let found = self.fields.get().map_err(|_| format!("{self} has a damaged extension"))?;
        Ok(found.map(|(_, value)| value))
    }

    pub(super) fn has_signed<'a>(
        &self,
        message: &[u8],
        signature: &[u8],
        mut algorithms: impl Iterator<Item = &'a &'static dyn SignatureVerificationAlgorithm>,
    ) -> bool {
        let key = &self.fields.subject_public_key_info;
        let Ok(kind) = key.algorithm.to_der() else { return false };
        let Ok(kind) = AnyRef::from_der(&kind) else { return false };
        let key = key.subject_public_key.raw_bytes();
        algorithms.any(|algorithm| {
            *algorithm.public_key_alg_id() == *kind.value()
                && algorithm.verify_signature(key, message, signature).is_ok()
        })
    }

    pub(super) fn check_dates(&self, now: UnixTime) -> Result<(), String> {
        let (from, until) = (self.fields.validity.not_before, self.fields.validity.not_after);
        match now.as_secs() {
            now if now < from.to_unix_duration().as_secs() => {
                Err(format!("{self} is not valid until {from}"))
            }
            now if now > until.to_unix_duration().as_secs() => {
                Err(format!("{self} expired at {until}"))
            }
            _ => Ok(()),
        }
    }

    /// The common name counts only where there is no other name of the host's kind, as in libpq.
    pub(super) fn check_name(&self, host: &str) -> Result<(), String> {
        let address = host.parse::<IpAddr>().ok();
        let (mut names, mut addresses) = (Vec::new(), Vec::new());
        for name in self.extension::<SubjectAltName>()?.map_or(Vec::new(), |names| names.0) {
            match name {
                GeneralName::DnsName(name) => names.push(name.to_string()),
                GeneralName::IpAddress(bytes) => addresses.extend(ip_address(bytes.as_bytes())),
                _ => {}
            }
        }
        let has_own_kind =
            if address.is_some() { !addresses.is_empty() } else { !names.is_empty() };
        if !has_own_kind {
            names.extend(self.common_name());
        }
        if names.iter().any(|name| covers(name, host))
            || addresses.iter().any(|it| Some(*it) == address)
        {
            return Ok(());
        }
        names.extend(addresses.iter().map(IpAddr::to_string));
        Err(format!("the server's certificate is for {names:?}, not for {host:?}"))
    }

    fn common_name(&self) -> Option<String> {
        let mut parts = self.fields.subject.0.iter().flat_map(|part| part.0.iter());
        let name = parts.find(|part| part.oid == COMMON_NAME)?;
        String::from_utf8(name.value.value().to_vec()).ok()
    }
}

impl std::fmt::Display for Certificate {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "the certificate {:?}", self.fields.subject.to_string())
    }
}

fn ip_address(bytes: &[u8]) -> Option<IpAddr> {
    let short = <[u8; 4]>::try_from(bytes).map(IpAddr::from);
    short.or_else(|_| <[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

/// A star stands for the first part of a name, and for no more.
fn covers(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((first, rest))) => {
            !first.is_empty() && !domain.is_empty() && domain.eq_ignore_ascii_case(rest)
        }
        _ => name.eq_ignore_ascii_case(host),
    }
}
