//! Users' text in HTML and SVG.

use maud::Render;

use crate::base::text::printable;

/// Is escaped, and has its control characters spelled out, since XML cannot hold most of them in any form.
pub struct Text<'a>(pub &'a str);

impl Render for Text<'_> {
    fn render_to(&self, buffer: &mut String) {
        printable(self.0).render_to(buffer);
    }
}
