//! The skeleton of every web page that is written to a file. Such a page runs no scripts and fetches nothing.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::text::Text;

/// How blocks look, wherever they are shown.
pub const BLOCKS_SHEET: &str = include_str!("blocks.css");
const DOCUMENT_SHEET: &str = include_str!("document.css");

/// Makes the browser refuse scripts and requests, as a second guard.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// How a document begins, up to its generator's name. The second is how earlier releases wrote it.
const OPENINGS: [&str; 2] = [
    r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="generator" content=""#,
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n<meta name=\"generator\" content=\"",
];

pub struct DocumentKind {
    /// The command that writes it.
    pub generator: &'static str,
    /// Its own rules, which follow those that all documents have.
    pub sheet: &'static str,
}

impl DocumentKind {
    pub fn page(&self, title: &str, body: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content=(self.generator);
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (Text(title)) }
                    style { @for sheet in [BLOCKS_SHEET, DOCUMENT_SHEET, self.sheet] { (PreEscaped(sheet)) } }
                }
                body.output { main { (body) } }
            }
            "\n"
        };
        page.into_string()
    }

    /// Whether a file holds a document of this kind.
    pub fn is_ours(&self, bytes: &[u8]) -> bool {
        let mut rests = OPENINGS.iter().filter_map(|opening| bytes.strip_prefix(opening.as_bytes()));
        rests.any(|rest| rest.split(|&byte| byte == b'"').next() == Some(self.generator.as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_knows_its_own_files_from_any_release_and_no_others() {
        let [handout, report, shorter] =
            ["hanoi handout", "hanoi grade", "hanoi"].map(|generator| DocumentKind { generator, sheet: "" });
        let released = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="generator" content="hanoi handout"/>
"#;
        for page in [&handout.page("Title", html! {}), released] {
            let owners = [&handout, &report, &shorter].map(|kind| kind.is_ours(page.as_bytes()));
            assert_eq!(owners, [true, false, false]);
        }
        assert!(!handout.is_ours(b"<!DOCTYPE html><p>hanoi handout</p>"));
    }
}
