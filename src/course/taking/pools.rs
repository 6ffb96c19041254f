//! Which task of each pool a student is set.

use std::rc::Rc;

use crate::base::random::{Random, derive_seed};
use crate::course::player::Player;
use crate::formats::work::TaskWork;
use crate::lesson::Task;
use crate::session::Session;

impl Player {
    /// For the lesson as the present student is set it. They keep a task that they have opened, under any seed.
    pub fn as_set(&self, session: &Session) -> Player {
        self.choosing(session.students_seed(), |tasks, drawn| {
            let first_that_is = |is_so: fn(&TaskWork) -> bool| {
                tasks.iter().find(|task| self.all_work(task, session).is_some_and(is_so))
            };
            let opened = first_that_is(TaskWork::claims_done).or(first_that_is(TaskWork::is_begun));
            opened.unwrap_or(&tasks[drawn]).id.clone()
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
