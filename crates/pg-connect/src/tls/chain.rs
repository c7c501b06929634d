//! Finds the way from a server's certificate to a trusted one, by the rules of RFC 5280.

use rustls::pki_types::UnixTime;
use x509_cert::Version;
use x509_cert::der::oid::ObjectIdentifier;
use x509_cert::der::oid::db::rfc5280 as oid;
use x509_cert::ext::pkix::{BasicConstraints, ExtendedKeyUsage, KeyUsage};

use super::certificate::{Algorithms, Certificate};

/// A server can't make the search check more signatures than this.
const MOST_SIGNATURES: usize = 100;
/// A certificate is refused if it insists on any other extension.
const UNDERSTOOD: [ObjectIdentifier; 6] = [
    oid::ID_CE_BASIC_CONSTRAINTS,
    oid::ID_CE_CERTIFICATE_POLICIES,
    oid::ID_CE_EXT_KEY_USAGE,
    oid::ID_CE_KEY_USAGE,
    oid::ID_CE_NAME_CONSTRAINTS,
    oid::ID_CE_SUBJECT_ALT_NAME,
];

pub(super) struct Search<'a> {
    pub(super) roots: &'a [Certificate],
    /// What the server sent after its own.
    pub(super) others: &'a [Certificate],
    pub(super) algorithms: Algorithms,
    pub(super) now: UnixTime,
}

impl<'a> Search<'a> {
    /// The chain from the server's certificate to a root, or none if no root vouches for it.
    pub(super) fn from(
        &self,
        own: &'a Certificate,
    ) -> Result<Option<Vec<&'a Certificate>>, String> {
        self.check(own)?;
        let usage = own.extension::<KeyUsage>()?;
        if usage.is_some_and(|it| {
            !(it.digital_signature() || it.key_encipherment() || it.key_agreement())
        }) {
            return Err(format!("{own} is not meant for a server"));
        }
        if self.roots.contains(own) {
            return Ok(Some(vec![own]));
        }
        self.extend(vec![own], &mut { MOST_SIGNATURES })
    }

    fn extend(
        &self,
        chain: Vec<&'a Certificate>,
        signatures_left: &mut usize,
    ) -> Result<Option<Vec<&'a Certificate>>, String> {
        let last = chain[chain.len() - 1];
        let roots = self.roots.iter().map(|root| (root, true));
        let mut outcome = Ok(None);
        for (issuer, is_root) in roots.chain(self.others.iter().map(|other| (other, false))) {
            if issuer.fields.subject != last.fields.issuer || chain.contains(&issuer) {
                continue;
            }
            *signatures_left = signatures_left.checked_sub(1).ok_or("too many certificates")?;
            if !last.signed.is_by(issuer, self.algorithms) {
                continue;
            }
            let longer = [&chain[..], &[issuer]].concat();
            match self.check_issuer(issuer, is_root, chain.len() - 1) {
                Ok(()) if is_root => return Ok(Some(longer)),
                Ok(()) => match self.extend(longer, signatures_left) {
                    Ok(None) => {}
                    Ok(found) => return Ok(found),
                    fault => outcome = fault,
                },
                Err(fault) => outcome = Err(fault),
            }
        }
        outcome
    }

    /// `below` counts the authorities between this one and the server.
    fn check_issuer(
        &self,
        issuer: &Certificate,
        is_root: bool,
        below: usize,
    ) -> Result<(), String> {
        self.check(issuer)?;
        let fields = &issuer.fields;
        let is_authority = match issuer.extension::<BasicConstraints>()? {
            Some(BasicConstraints { ca, path_len_constraint: most }) => {
                ca && most.is_none_or(|most| below <= most.into())
            }
            // Version 1 has no way to say so.
            None => is_root && fields.version == Version::V1 && fields.subject == fields.issuer,
        };
        if !is_authority || issuer.extension::<KeyUsage>()?.is_some_and(|it| !it.key_cert_sign()) {
            return Err(format!("{issuer} has no right to sign the one below it"));
        }
        Ok(())
    }

    /// What holds for every certificate of a chain.
    fn check(&self, certificate: &Certificate) -> Result<(), String> {
        certificate.check_dates(self.now)?;
        let mut extensions = certificate.fields.extensions.iter().flatten();
        if let Some(unknown) =
            extensions.find(|it| it.critical && !UNDERSTOOD.contains(&it.extn_id))
        {
            return Err(format!("{certificate} needs the unknown extension {}", unknown.extn_id));
        }
        match certificate.extension::<ExtendedKeyUsage>()? {
            Some(uses) if !uses.0.contains(&oid::ID_KP_SERVER_AUTH) => {
                Err(format!("{certificate} is not meant for a server"))
            }
            _ => Ok(()),
        }
    }
}
