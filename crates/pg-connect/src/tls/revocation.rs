//! Lists of revoked certificates, from `sslcrl`, `sslcrldir` or `root.crl`.

use std::fs;
use std::path::PathBuf;

use rustls::pki_types::{CertificateRevocationListDer, UnixTime};
use x509_cert::crl::TbsCertList;
use x509_cert::der::asn1::AnyRef;
use x509_cert::der::{self, Decode, Encode, Tag};

use super::certificate::{Algorithms, Certificate, Signed};
use super::read_all;
use crate::Settings;

#[derive(Debug)]
pub(super) struct List {
    signed: Signed,
    fields: TbsCertList,
}

impl List {
    fn read(bytes: &[u8]) -> der::Result<Self> {
        let signed = Signed::read(bytes)?;
        // A list of version 1, which `openssl ca` makes, leaves out the field that says so.
        let mut fields = Vec::<AnyRef<'_>>::from_der(&signed.body)?;
        if fields.first().is_some_and(|first| der::Tagged::tag(first) != Tag::Integer) {
            fields.insert(0, AnyRef::new(Tag::Integer, &[0])?);
        }
        let fields = TbsCertList::from_der(&fields.to_der()?)?;
        Ok(Self { signed, fields })
    }
}

/// None where revocation is not checked. As in libpq, a file that isn't there asks for no check.
pub(super) fn read(settings: &Settings) -> Result<Option<Vec<List>>, String> {
    let folder = settings.text("sslcrldir");
    let file = match folder {
        Some(_) => settings.text("sslcrl").map(PathBuf::from),
        None => settings.file("sslcrl", ".postgresql/root.crl"),
    };
    let mut files: Vec<_> = file.into_iter().filter(|file| file.exists()).collect();
    if let Some(folder) = folder {
        // `openssl rehash` names them HASH.r0, HASH.r1 and so on.
        let is_list = |path: &PathBuf| {
            let ending = path.extension().and_then(|ending| ending.to_str()?.strip_prefix('r'));
            ending.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let entries = fs::read_dir(folder).map_err(|error| format!("{folder}: {error}"))?;
        files.extend(entries.flatten().map(|entry| entry.path()).filter(is_list));
    } else if files.is_empty() {
        return Ok(None);
    }
    let mut lists = Vec::new();
    for file in files {
        for list in read_all::<CertificateRevocationListDer<'_>>(&file, "revocation list")? {
            lists.push(List::read(&list).map_err(|error| format!("{}: {error}", file.display()))?);
        }
    }
    Ok(Some(lists))
}

/// Each certificate below the root needs a current list from its issuer, and must not be on it.
pub(super) fn check(
    chain: &[&Certificate],
    lists: &[List],
    algorithms: Algorithms,
    now: UnixTime,
) -> Result<(), String> {
    // The root is its own issuer.
    let issuers = chain.iter().skip(1).chain(chain.last());
    for (certificate, issuer) in chain.iter().zip(issuers) {
        let is_issuers = |list: &&List| {
            list.fields.issuer == certificate.fields.issuer && list.signed.is_by(issuer, algorithms)
        };
        let lists: Vec<_> = lists.iter().filter(is_issuers).map(|list| &list.fields).collect();
        let mut revoked = lists.iter().flat_map(|list| list.revoked_certificates.iter().flatten());
        if revoked.any(|revoked| revoked.serial_number == certificate.fields.serial_number) {
            return Err(format!("{certificate} has been revoked"));
        }
        let is_current = |list: &&TbsCertList| {
            list.next_update.is_none_or(|next| now.as_secs() <= next.to_unix_duration().as_secs())
        };
        if !lists.iter().any(is_current) {
            return Err(format!("no current revocation list covers {certificate}"));
        }
    }
    Ok(())
}
