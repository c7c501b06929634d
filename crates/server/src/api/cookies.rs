//! A keeper's token in a browser.
//!
//! Every port of a host gets the same cookies, so each token has a cookie of its own name, and a
//! pound passes over those that it doesn't know.

use axum::http::{HeaderMap, HeaderName, header};
use axum::response::AppendHeaders;

/// A cookie's name is this, or starts with it.
pub(super) const NAME: &str = "broodling_keeper";
/// The longest life that browsers give a cookie: 400 days.
const SECONDS: u32 = 400 * 24 * 60 * 60;
/// Each costs a look-up, so only the newest are tried.
const MOST_TRIED: usize = 50;

pub(super) struct Cookie<'a> {
    pub(super) name: &'a str,
    pub(super) token: &'a str,
}

/// The keepers' cookies of a request. Browsers send the oldest first.
///
/// Works on bytes, since another site on this host may have set a cookie that is not ASCII.
pub(super) fn read(request: &HeaderMap) -> Vec<Cookie<'_>> {
    let lines = request.get_all(header::COOKIE).iter();
    let mut cookies: Vec<_> = lines
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b';'))
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().split_once('='))
        .filter(|(name, _)| name.starts_with(NAME))
        .map(|(name, token)| Cookie { name, token })
        .collect();
    cookies.split_off(cookies.len().saturating_sub(MOST_TRIED))
}

/// The headers that set the cookie of one of this pound's tokens, or renew it.
pub(super) fn set(token: &str, request: &HeaderMap) -> AppendHeaders<[(HeaderName, String); 2]> {
    // A page's own reads have no `Origin`.
    let page = request.get(header::ORIGIN).or(request.get(header::REFERER));
    let is_secure = page.is_some_and(|page| page.as_bytes().starts_with(b"https:"));
    let secure = if is_secure { "; Secure" } else { "" };
    let cookie = format!(
        "{NAME}_{token:.8}={token}; Max-Age={SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    );
    AppendHeaders([(header::SET_COOKIE, cookie), (header::CACHE_CONTROL, "no-store".to_owned())])
}

pub(super) fn remove(name: &str) -> (HeaderName, String) {
    (header::SET_COOKIE, format!("{name}=; Max-Age=0; Path=/"))
}
