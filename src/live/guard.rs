//! The one gate before every route.
//!
//! Any page in the user's browser can send requests to this port, and so can any other user of the computer. The token keeps
//! them out. `Host` and `Origin` keep out a page that has learnt the token, or has pointed a name of its own at this address.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use constant_time_eq::constant_time_eq;

const REFUSAL: &str = "This is not the address of this `sim live`. Open the one that it printed when it started.";

/// Charts place their marks with `style` attributes.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; \
    style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    token: String,
    port: u16,
}

impl Guard {
    pub fn new(port: u16) -> io::Result<Self> {
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self { token: format!("{:032x}", u128::from_le_bytes(random)), port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    fn admits(&self, request: &Request) -> bool {
        let all = |name| request.headers().get_all(name).into_iter().map(HeaderValue::as_bytes).collect::<Vec<_>>();
        let [host] = all(header::HOST)[..] else { return false };
        // A browser leaves out the usual port.
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        constant_time_eq(token.as_bytes(), self.token.as_bytes())
            && ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}{port}").as_bytes())
            && all(header::ORIGIN).iter().all(|origin| origin.strip_prefix(b"http://") == Some(host))
    }
}

pub async fn gate(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.admits(&request) {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, REFUSAL).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
