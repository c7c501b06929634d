//! Whom a request to a pound's server trusts, and how it logs in to a proxy before that server.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::config::ConfigBuilder;
use ureq::http::header::AUTHORIZATION;
use ureq::http::{HeaderValue, Request};
use ureq::middleware::MiddlewareNext;
use ureq::tls::{Certificate, TlsConfig};
use ureq::typestate::AgentScope;
use ureq::{Agent, SendBody};

/// Gives the URL back without its `USER:PASSWORD@`, so that messages can show it.
pub(super) fn for_url(url: &str) -> (ConfigBuilder<AgentScope>, String) {
    let (login, url) = split_off_login(url);
    let mut config = Agent::config_builder();
    if url.to_lowercase().starts_with("https") {
        config = config.tls_config(tls());
    }
    if let Some(login) = login {
        let mut login: Vec<u8> = percent_decode_str(login).collect();
        login.extend((!login.contains(&b':')).then_some(b':'));
        let basic = HeaderValue::try_from(format!("Basic {}", BASE64_STANDARD.encode(login)));
        let basic = basic.expect("base64 is fit for a header");
        config = config.middleware(move |mut request: Request<SendBody>, next: MiddlewareNext| {
            request.headers_mut().entry(AUTHORIZATION).or_insert_with(|| basic.clone());
            next.handle(request)
        });
    }
    (config, url)
}

pub(super) fn split_off_login(url: &str) -> (Option<&str>, String) {
    let (scheme, address) = url.split_once("://").unwrap_or_default();
    match address.rsplit_once('@') {
        Some((login, place)) if !login.contains('/') => {
            (Some(login), format!("{scheme}://{place}"))
        }
        _ => (None, url.to_owned()),
    }
}

fn tls() -> TlsConfig {
    #[allow(deprecated, reason = "ring lacks post-quantum keys, but builds on a fresh machine")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    let machines = rustls_native_certs::load_native_certs().certs;
    // A bare container has no trust store, and keeps the public roots that are built in.
    if machines.is_empty() {
        return tls.build();
    }
    tls.root_certs(machines.iter().map(|root| Certificate::from_der(root).to_owned()).into())
        .build()
}
