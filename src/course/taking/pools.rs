//! Which task of each pool a student is set.

use std::rc::Rc;

use crate::base::random::{Random, derive_seed};
use crate::course::player::Player;
use crate::formats::work::Engagement;
use crate::lesson::Task;
use crate::session::Session;

impl Player {
    /// For the lesson as the present student is set it. They keep a task that they have opened, under any seed.
    pub fn as_set(&self, session: &Session) -> Player {
        self.choosing(session.students_seed(), |tasks, drawn| {
            let engagement = |task: &&&Rc<Task>| {
                let work = self.work(task, session).unwrap_or_default();
                work.engagement(self.claimed_status(task, session))
            };
            let theirs = tasks
                .iter()
                .rev()
                .max_by_key(engagement)
                .filter(|task| engagement(task) > Engagement::Untouched);
            theirs.unwrap_or(&tasks[drawn]).id.clone()
        })
    }

    /// For a printed paper. Each version has the next task of every pool.
    pub fn as_printed(&self, seed: u64, version: usize) -> Player {
        self.choosing(seed, |tasks, drawn| tasks[(drawn + version) % tasks.len()].id.clone())
    }

    /// `choose` is given a pool, and the place in it that the seed draws.
    fn choosing(&self, seed: u64, choose: impl Fn(&[&Rc<Task>], usize) -> String) -> Player {
        let mut chosen = Vec::new();
        for (pool, tasks) in self.lesson.pools() {
            let mut random = Random::new(derive_seed(seed, &[&self.lesson.id, "pool", pool]));
            chosen.push(choose(&tasks, random.below(tasks.len())));
        }
        let mut player = self.clone();
        if !chosen.is_empty() {
            player.lesson = Rc::new(self.lesson.with_from_pools(&chosen));
        }
        player
    }
}
