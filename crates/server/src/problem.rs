//! Errors as `application/problem+json` (RFC 9457).

use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) type Result<T> = std::result::Result<T, Problem>;

/// Why a request was refused.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    title: &'static str,
    status: u16,
    detail: String,
    /// The key, parameter or header at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    field: Option<&'static str>,
    #[serde(skip)]
    header: Option<Box<(HeaderName, HeaderValue)>>,
}

impl Problem {
    pub(crate) fn new(status: StatusCode, detail: impl Into<String>) -> Self {
        let title = status.canonical_reason().unwrap_or_default();
        Self { title, status: status.as_u16(), detail: detail.into(), field: None, header: None }
    }

    pub(crate) fn at(field: &'static str, status: StatusCode, cause: impl AsRef<str>) -> Self {
        Self { field: Some(field), ..Self::new(status, format!("{field}: {}", cause.as_ref())) }
    }

    pub(crate) fn with_header(self, name: HeaderName, value: HeaderValue) -> Self {
        Self { header: Some(Box::new((name, value))), ..self }
    }
}

impl From<pound::Error> for Problem {
    fn from(error: pound::Error) -> Self {
        use pound::Error;
        let (field, status) = match &error {
            Error::NoSuchPet(_) | Error::NoSuchEgg(_) => ("id", StatusCode::NOT_FOUND),
            Error::Adopted(_) => ("id", StatusCode::CONFLICT),
            Error::Nameless => ("name", StatusCode::UNPROCESSABLE_ENTITY),
            Error::KeyReused => (crate::api::KEY_HEADER, StatusCode::UNPROCESSABLE_ENTITY),
            Error::Dead => ("alive", StatusCode::CONFLICT),
            Error::Stale { .. } => ("revision", StatusCode::CONFLICT),
            Error::NotTheKeeper => ("Authorization", StatusCode::FORBIDDEN),
            Error::Unstorable { field } => (*field, StatusCode::UNPROCESSABLE_ENTITY),
            Error::Refused { reason, .. } => {
                tracing::error!("{error}");
                return Self::new(StatusCode::SERVICE_UNAVAILABLE, *reason)
                    .with_header(header::RETRY_AFTER, 1.into());
            }
            Error::Database(cause) => {
                // The cause may name hosts and paths, so only the log gets it.
                tracing::error!("the database is away: {cause}");
                return Self::new(StatusCode::SERVICE_UNAVAILABLE, "the database is away")
                    .with_header(header::RETRY_AFTER, 1.into());
            }
        };
        Self::at(field, status, error.to_string())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("it was made from a status");
        let kind = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (status, kind, axum::Json(&self)).into_response();
        response.headers_mut().extend(self.header.map(|header| *header));
        response
    }
}
