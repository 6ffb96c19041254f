//! What a notebook needs of an engine: a cell of commands, and functions that were written in other cells.

use std::path::PathBuf;

use crate::base::text::{excerpt, tidy};
use crate::base::{Kind, Result, limits};
use crate::course::own_code;
use crate::course::taking::students;
use crate::engine::table::TABLE;
use crate::engine::{Engine, Job, Outcome};
use crate::render::Output;
use crate::syntax::code;
use crate::topics::Verb;

impl Engine {
    /// Runs lines as far as their first failure. An empty cell is Enter alone. `job_in` reads the lines that are
    /// the front end's own, and no commands.
    pub(crate) fn run_cell(
        &mut self,
        text: &str,
        job_in: impl Fn(&str) -> Option<Result<Job>>,
        output: &mut dyn Output,
    ) -> Outcome {
        if text.trim().is_empty() {
            return self.enter("", output);
        }
        let text = code::unindented(&tidy(text));
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let outcome = match job_in(line).filter(|_| self.prompt().awaits.is_none()) {
                Some(Ok(job)) => self.start(job, output),
                Some(Err(error)) => self.report(error, output),
                None if line.trim().is_empty() => self.take_blank_line(lines.clone(), output),
                None => self.enter(line, output),
            };
            if outcome != Outcome::Done {
                self.abandon();
                return outcome;
            }
        }
        self.end_input(output)
    }

    /// In a cell it is not Enter. It ends a function only where it would in a file.
    fn take_blank_line<'a>(
        &mut self,
        mut later_lines: impl Iterator<Item = &'a str>,
        output: &mut dyn Output,
    ) -> Outcome {
        if self.prompt().awaits.is_none() {
            return Outcome::Done;
        }
        let next = later_lines.find(|line| !line.trim().is_empty()).unwrap_or_default();
        let is_inside_function = self.is_in_code() && next.starts_with([' ', '\t']);
        // A line of spaces is part of the function.
        self.enter(if is_inside_function { " " } else { "" }, output)
    }

    /// Makes this the code of the open task, or of free play. The other functions there stay.
    pub(crate) fn define_from_notebook(&mut self, source: &str, output: &mut dyn Output) -> Outcome {
        if let Err(error) = limits::PYTHON_BYTES.check(source.len()) {
            let hint =
                "Leave large data out of it. After `use_graph`, the shell's own `graph` can be of any size.";
            return self.report(error.hint(hint), output);
        }
        self.act(output, |turn| own_code::take_whole(turn, &tidy(source)))
    }

    /// A notebook can mount a drive, and choose it for progress, long after its shell has started.
    pub(crate) fn move_home(&mut self, root: PathBuf, output: &mut dyn Output) -> Outcome {
        self.act(output, |turn| students::move_home(turn, root))
    }

    /// Has `function`, which `source` defines, judged for the open task.
    pub(crate) fn submit_from_notebook(
        &mut self,
        source: &str,
        function: &str,
        output: &mut dyn Output,
    ) -> Outcome {
        if let Err(error) = self.check_is_asked_for(function) {
            return self.report(error, output);
        }
        match self.define_from_notebook(source, output) {
            Outcome::Done => self.enter(TABLE.entry(Verb::Submit).name, output),
            stopped => stopped,
        }
    }

    /// Otherwise an older function of the right name would be judged in its place.
    fn check_is_asked_for(&self, function: &str) -> Result<()> {
        let open = self.session.task.as_ref().ok_or_else(|| self.session.no_task())?;
        match open.instance.function_name() {
            Some(wanted) if wanted == function => Ok(()),
            Some(wanted) => Err(Kind::State
                .error(format!("This task asks for `{wanted}`, and that is `{}`.", excerpt(function)))
                .hint("Rename your function, or go to its task: `tasks` lists them.")),
            None => Err(Kind::State
                .error("This task does not ask for a function.")
                .hint("`task` shows it again.")),
        }
    }
}
