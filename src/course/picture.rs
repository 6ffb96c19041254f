//! What a `hanoi picture` block shows.

use crate::base::{Error, Result};
use crate::lesson::Demo;
use crate::render::block::InText;
use crate::render::figure::Drawing;
use crate::render::stage::PaneKind;
use crate::render::{Audience, Block, Complaint, Output, Report, Shown, Style, Transcript};

/// Keeps the last reply that showed anything.
pub struct LastReply {
    transcript: Transcript,
    has_ended: bool,
}

impl Default for LastReply {
    fn default() -> LastReply {
        LastReply { transcript: Transcript::new(Audience::File), has_ended: false }
    }
}

impl LastReply {
    pub fn into_pictures(self) -> Vec<Shown> {
        pictures_in(self.transcript.blocks)
    }
}

impl Output for LastReply {
    fn audience(&self) -> Audience {
        self.transcript.audience()
    }

    fn announce(&mut self, _: &dyn Report, _: bool, _: Option<PaneKind>) {
        self.has_ended = true;
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        if self.has_ended {
            *self = LastReply::default();
        }
        self.transcript.show(block)
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.transcript.write(data)
    }

    fn complain(&mut self, _: Complaint) {}
}

/// A reply without the words around its pictures. One that has none is kept whole.
fn pictures_in(reply: Vec<Shown>) -> Vec<Shown> {
    if !reply.iter().any(|shown| shown.block.is_picture()) {
        return reply;
    }
    let bare = |Shown { block, style }: Shown| match block {
        Block::OnStage(blocks) | Block::Narration(blocks) => pictures_in(blocks),
        Block::Figure(figure, _)
            if matches!(figure.drawing, Drawing::Graph(..)) && figure.marks.path.is_empty() =>
        {
            vec![Shown { block: Block::Figure(figure, InText::Sketch), style }]
        }
        block => vec![Shown { block, style }],
    };
    reply.into_iter().filter(|shown| shown.block.is_picture()).flat_map(bare).collect()
}

/// Where its Python cannot be run, the text of its `output` block stands in for it.
pub fn recorded_picture(demo: &Demo, style: Style, cause: Error) -> Result<Vec<Shown>> {
    let recorded = demo.output.as_ref().filter(|recorded| !recorded.text.trim().is_empty());
    let Some(recorded) = recorded.filter(|_| cause.is_unrun_python()) else { return Err(cause) };
    let block = Block::Markdown(format!("~~~~text\n{}\n~~~~", recorded.text.trim_end()));
    Ok(vec![Shown { block, style }])
}
