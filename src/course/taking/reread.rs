//! `reread`: the part of the lesson that leads up to the open task, again.

use super::progression::{offer, written};
use crate::base::Result;
use crate::base::error::forgiving;
use crate::course::player::Player;
use crate::lesson::LessonBlock;
use crate::render::summary::Notice;
use crate::render::{Summary, Transcript, View};
use crate::session::{Stop, Turn, Voice};
use crate::syntax::Args;

pub fn reread(turn: &mut Turn, args: &mut Args) -> Result<Notice> {
    args.end()?;
    let player = Player::current(turn)?;
    let open = turn.session.task.clone().ok_or_else(|| turn.session.no_task())?;
    let blocks = &player.lesson.blocks;
    let is_task = |block: &LessonBlock| matches!(block, LessonBlock::Task(_));
    let own = player.lesson.tasks().nth(open.number - 1).map_or(0, |(index, _)| index);
    // Tasks that follow each other share the text before the first.
    let end = blocks[..own].iter().rposition(|block| !is_task(block)).map_or(0, |index| index + 1);
    let start = blocks[..end].iter().rposition(is_task).map_or(0, |index| index + 1);

    let (mut demo, mut transcripts, mut prose) = (player.demo_shell_at(start)?, Vec::new(), String::new());
    for block in &blocks[start..end] {
        match block {
            LessonBlock::Prose(text) => {
                prose += text;
                transcripts.push(written(turn, |page| page.markdown(text))?);
            }
            LessonBlock::Demo(commands) => {
                let mut transcript = Transcript::new(turn.output.audience().looking_on());
                let shown = player.demo(commands, &mut demo, &mut transcript, Voice::Echoed);
                transcripts.extend(forgiving(shown.map_err(Stop::into_error))?.map(|()| transcript));
            }
            LessonBlock::Task(_) => {}
        }
    }
    transcripts.push(written(turn, |page| open.posed(&turn.session.shell).show(page))?);
    offer(turn, transcripts, false)?;
    Ok(Notice::new("", Summary::of("task", open.task.id.as_str()).with("text", prose.trim())))
}
