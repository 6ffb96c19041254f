//! `draw proof`: a finished proof as a web page, to print or hand in.

use std::rc::Rc;

use maud::html;

use super::draft::ProofDraft;
use super::write_up::show_whole;
use crate::base::text::has_ending;
use crate::base::{Kind, Result};
use crate::render::html::Formatter;
use crate::render::html::document::DocumentKind;
use crate::render::{Audience, BlockWriter, Report, Style, Summary, Transcript, View};
use crate::syntax::Args;
use crate::topics::Shell;

const PROOF_PAGE: DocumentKind = DocumentKind {
    generator: "hanoi draw proof",
    sheet: ".output table { margin-left: 6.9em; } .output td { vertical-align: baseline; }",
};

pub struct ProofOnPaper {
    draft: Rc<ProofDraft>,
    file: Option<String>,
}

impl Report for ProofOnPaper {
    fn summary(&self) -> Summary {
        Summary::of("picture", "proof").with("file", self.file.as_deref())
    }
}

impl View for ProofOnPaper {
    fn show(&self, writer: &mut BlockWriter) {
        match &self.file {
            Some(file) => {
                writer.say(format!("Wrote the proof in {file}. A web browser opens and prints it."))
            }
            None => show_whole(writer, &self.draft.proof),
        }
    }
}

pub fn draw_proof(shell: &mut Shell, args: &mut Args) -> Result<ProofOnPaper> {
    let draft = shell.finished_proof().cloned().ok_or_else(|| {
        Kind::State
            .error("There is no finished proof here.")
            .hint("`task` with its id opens one that you wrote in a lesson.")
    })?;
    if args.is_empty() {
        return Ok(ProofOnPaper { draft, file: None });
    }
    let file = args.file()?;
    if !has_ending(file.text, &[".html"]) {
        return Err(Kind::Syntax
            .error("A proof is saved as a web page, so the file's name must end with .html.")
            .at(file.span));
    }
    let written =
        Transcript::of(Audience::File, Style::default(), |writer| show_whole(writer, &draft.proof))?;
    let page = PROOF_PAGE.page(
        "A proof by induction",
        html! { @for shown in &written.blocks { (Formatter::default().block(shown)) } },
    );
    shell
        .context
        .files
        .write(file.text, page.as_bytes(), "a proof from `draw proof`", |bytes| PROOF_PAGE.is_ours(bytes))?;
    Ok(ProofOnPaper { draft, file: Some(file.text.into()) })
}
