//! Sorts a cell of Markdown into prose, questions, and what looks like their answers.

use super::blanks::is_placeholder;
use super::cells::{CellRole, SourceCell};
use super::draft::DraftGoal;
use super::drafter::Drafter;
use super::markers::CellVersions;
use super::prose::{self, Asking, ProseBlock, ProseKind};
use super::python::words_of;
use super::revealing::Revealing;
use super::unanswered::UnansweredQuestion;

impl Drafter<'_> {
    pub fn take_prose(&mut self, cell: &SourceCell, versions: &CellVersions) {
        let is_answer = matches!(cell.role, CellRole::Answer | CellRole::ManualAnswer);
        if is_answer && !versions.has_solution() {
            return self.take_answers_cell(cell);
        }
        let (shown, folded) = without_details(&versions.students);
        let (blocks, faults) = prose::blocks(&shown, cell.saved, &mut self.images);
        let (mut revealed, mut is_first, count) = (String::new(), true, blocks.len());
        for (index, block) in blocks.into_iter().enumerate() {
            // The notebook's own title may say that it is the copy with the solutions.
            let is_title =
                self.parts.is_empty() && self.pending.is_empty() && block.kind == ProseKind::Heading;
            let next = self.revealing.at(&block);
            if !(is_title && next.is_section()) {
                self.revealing = next;
            }
            if block.is_room_for_answer(index + 1 == count) && !self.revealing.is_section() {
                self.revealing = Revealing::Nothing;
                self.add_written(cell, Vec::new(), "");
            } else if self.revealing.is_on() {
                // The title alone holds nothing to settle.
                revealed.extend((!block.is_only_a_title()).then(|| format!("{}\n\n", block.text)));
            } else {
                self.add_block(cell, block, std::mem::take(&mut is_first));
            }
        }
        self.revealing = self.revealing.after_prose();
        if versions.has_solution() || cell.role == CellRole::ManualQuestion {
            self.add_written(cell, Vec::new(), &versions.solution);
        }
        if !revealed.is_empty() {
            self.close_question(cell, None);
        }
        for (text, what) in [(revealed, "This looks like a solution"), (folded, "This was folded away")] {
            if !text.is_empty() {
                self.leave_to_do(cell, &format!("{what}, so students are not shown it. Move to the prose, or to a `hint`, any of it that they should see."), &text);
            }
        }
        self.leave_before_question(cell, faults);
    }

    /// If it ends with "Your answer here", what stands above that is the question. Otherwise it is all the answer.
    fn take_answers_cell(&mut self, cell: &SourceCell) {
        let text = cell.text.trim();
        let (question, last) = text.rsplit_once('\n').unwrap_or(("", text));
        if !(is_placeholder(last) && words_of(last)[0] == "your") {
            return self.add_written(
                cell,
                Vec::new(),
                if question.is_empty() && is_placeholder(last) { "" } else { text },
            );
        }
        self.add_prose(cell, question);
        self.add_written(cell, Vec::new(), "");
    }

    pub fn add_prose(&mut self, cell: &SourceCell, markdown: &str) {
        let (blocks, faults) = prose::blocks(markdown, cell.saved, &mut self.images);
        for (index, block) in blocks.into_iter().enumerate() {
            self.add_block(cell, block, index == 0);
        }
        self.leave_before_question(cell, faults);
    }

    fn add_block(&mut self, cell: &SourceCell, block: ProseBlock, is_first_of_cell: bool) {
        if block.kind == ProseKind::Heading || block.label().is_some() {
            self.close_question(cell, Some(&block));
        }
        // A hint in a cell of its own still belongs to the question above it.
        if is_first_of_cell && !block.begins_with(&["hint"]) {
            self.flush();
        }
        self.unanswered = UnansweredQuestion::begun_by(&block, cell).or(self.unanswered.take());
        if let Some(open) = &mut self.unanswered {
            open.asks |= block.asks_outright();
        }
        self.label = block.label().or(self.label.take());
        self.story.extend([&block.text, "\n"]);
        self.pending.push(block);
    }

    /// They follow the last paragraph that cannot be part of a question, and so the image that they are about.
    fn leave_before_question(&mut self, cell: &SourceCell, messages: Vec<String>) {
        let end = self.pending.iter().rposition(|block| block.kind == ProseKind::Other);
        let question = self.pending.split_off(end.map_or(0, |last| last + 1));
        for message in messages {
            self.leave_to_do(cell, &message, "");
        }
        self.pending.extend(question);
    }

    /// A question that has had no room for its answer by the `next` section is a task if it ends by asking.
    pub fn close_question(&mut self, cell: &SourceCell, next: Option<&ProseBlock>) {
        let Some(open) = self.unanswered.take_if(|open| !next.is_some_and(|next| open.takes_in(next))) else {
            return;
        };
        let own = SourceCell { number: open.cell, question: None, text: String::new(), ..*cell };
        let is_question = |last: &ProseBlock| {
            last.asks()
                && (last.text.ends_with('?')
                    || (open.is_named && (last.asks_outright() || last.is_named_question())))
        };
        if self.pending.last().is_some_and(is_question) {
            let asking = Asking::taken_from(&mut self.pending);
            self.add_task(&own, asking, DraftGoal::Text, "");
        } else if open.is_named && open.asks {
            self.leave_to_do(&own, "The question that begins in this cell leaves no room for an answer. Add a task with `goal: text` if you want one.", "");
        }
    }
}

/// The text outside its `<details>` elements, and those elements.
fn without_details(markdown: &str) -> (String, String) {
    const END: &str = "</details>";
    let lower = markdown.to_ascii_lowercase();
    let Some(start) = lower.find("<details") else { return (markdown.into(), String::new()) };
    let end = lower[start..].rfind(END).map_or(lower.len(), |at| start + at + END.len());
    (format!("{}\n\n{}", &markdown[..start], &markdown[end..]), markdown[start..end].into())
}
