//! Keeps other users of the machine, and other sites in the same browser, out of a review.

use axum::http::{HeaderMap, header};

use crate::files::checksum;

pub(super) struct Guard {
    port: u16,
    /// The first part of every path. A cookie would also go to any other server on this machine.
    token: String,
}

impl Guard {
    pub fn new(port: u16) -> Self {
        let token = format!("{:032x}", rand::random::<u128>());
        Self { port, token }
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The rest of the path after the token, if the request is the grader's own.
    pub fn admit<'a>(&self, path: &'a str, headers: &HeaderMap) -> Option<&'a str> {
        // A site can make its own name lead to this machine, but cannot change the name that is sent.
        let host = headers.get(header::HOST)?.to_str().ok()?;
        let is_our_host = ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| host == format!("{name}:{}", self.port));
        let is_our_page = headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|it| *it == format!("http://{host}"));
        let (token, rest) = path.strip_prefix('/')?.split_once('/')?;
        // Checksums are compared, so that the time taken says nothing of how much of a guess is right.
        let has_token = checksum(token.as_bytes()) == checksum(self.token.as_bytes());
        (is_our_host && is_our_page && has_token).then_some(rest)
    }
}
