//! `hanoi run LESSON`: a lesson from end to end, with its model solutions.

use super::player::Player;
use crate::app::session::{Flow, Session};
use crate::lesson::Block;
use crate::shell::Shell;
use crate::view::View;

impl Session<'_> {
    pub fn play(&mut self, name: &str) -> Flow {
        let player = Player { on_error: self.settings.on_error, ..self.open_lesson(name)? };
        let (mut demo, mut outcome) = (player.demo_shell(), Ok(()));
        for (index, block) in player.lesson.blocks.iter().enumerate() {
            self.console.start_screenful();
            if index > 0 {
                self.show(|page| page.blank())?;
            }
            let result = self.play_block(&player, block, &mut demo);
            let result = self.reported(result, "");
            self.carry_on(result, &mut outcome)?;
        }
        outcome
    }

    fn play_block(&mut self, player: &Player, block: &Block, demo: &mut Shell) -> Flow {
        let voice = self.lesson_voice();
        match block {
            Block::Prose(text) => Ok(self.show(|page| page.markdown(text))?),
            Block::Demo(commands) => player.demo(commands, demo, self.console, voice),
            Block::Task(task) => {
                let open = self.open_for_show(player, task)?;
                self.show(|page| open.posed(&open.start).show(page))?;
                player.solve(&open, self.console, voice).map(drop)
            }
        }
    }
}
