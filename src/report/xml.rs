//! Keeps users' text as text inside XML.

use super::style::harmless;

/// `text` as it may stand between tags or in a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    harmless(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
