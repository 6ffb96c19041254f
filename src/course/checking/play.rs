//! `hanoi run LESSON`: a lesson from end to end, with its model solutions.

use crate::base::markup::Role;
use crate::course::player::Player;
use crate::lesson::LessonBlock;
use crate::render::block::Code;
use crate::render::{self, View};
use crate::session::failure::reported;
use crate::session::{Flow, OnError, Stop, Turn};
use crate::topics::Shell;

pub fn play(turn: &mut Turn, name: &str) -> Flow {
    let mut player = Player::named(name, turn)?;
    player.on_error = turn.session.settings.on_error;
    let (mut demo, mut first_failure) = (player.demo_shell_at(0)?, None);
    for (index, block) in player.lesson.blocks.iter().enumerate() {
        turn.output.begin_reply();
        if index > 0 {
            turn.show(|writer| writer.gap())?;
        }
        let result = play_block(turn, &player, block, &mut demo);
        match reported(turn, result) {
            Err(Stop::Failed(error)) if player.on_error != OnError::Stop && !error.is_halt() => {
                first_failure.get_or_insert(error);
            }
            result => result?,
        }
    }
    first_failure.map_or(Ok(()), |error| Err(Stop::Failed(error)))
}

fn play_block(turn: &mut Turn, player: &Player, block: &LessonBlock, demo: &mut Shell) -> Flow {
    let voice = turn.session.settings.voice.in_lesson();
    match block {
        LessonBlock::Prose(text) => Ok(turn.show(|writer| writer.markdown(text))?),
        LessonBlock::Demo(commands) => player.demo(commands, demo, turn.output, voice),
        LessonBlock::Task(task) => {
            let open = player.open_for_show(task, &turn.session.settings)?;
            turn.show(|writer| open.posed(&open.start).show(writer))?;
            let unrun = |code| Some((code, player.verify(&open).err()?.reason_unrun()?));
            let Some((code, reason)) = open.instance.model_code.as_ref().and_then(unrun) else {
                return player.solve(&open, turn.output, voice).map(drop);
            };
            Ok(turn.show(|writer| {
                writer.add(render::Block::Code(Code::whole(&code.text)));
                writer.tell(Role::Faint, format!("This solution was not run. {reason}"));
            })?)
        }
    }
}
