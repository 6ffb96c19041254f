//! Users' text made safe for HTML and SVG.

use crate::base::text::printable;

/// Control characters are spelled out, because XML cannot hold most of them even when they are escaped.
pub fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}

/// For a value between double quotes.
pub fn escaped_attribute(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&printable(text)).into_owned()
}
