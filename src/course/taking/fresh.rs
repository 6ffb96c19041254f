//! Going from one instance of a task to another.

use std::collections::HashSet;

use crate::base::Result;
use crate::base::error::forgiving;
use crate::base::random::derive_seed;
use crate::course::player::Player;
use crate::formats::work::Drawn;
use crate::lesson::Lettering;
use crate::session::open_task::OpenTask;

/// Drawing values is quick, but opening an instance runs its setup.
const MOST_DRAWN: usize = 40;
const MOST_OPENED: usize = 8;
/// Most draws may give an instance that has been shown.
const MOST_DRAWN_IN_ALL: usize = 1_000;

impl Player {
    /// Another instance, which is none of those `shown`. As far as the task allows, it has none of the values of the
    /// `recent` seeds, and its answer is not that of `last`, so that nothing is gained by giving an answer again.
    pub fn fresh(
        &self,
        last: &OpenTask,
        recent: &[u32],
        shown: &[Drawn],
        lettering: Lettering,
    ) -> Result<OpenTask> {
        let values = |seed: u32| last.task.values(seed);
        let used: Vec<_> = recent.iter().chain([&last.seed]).map(|&seed| values(seed)).collect();
        let mut seeds = seeds_after(last, shown);
        // The task has only one instance, or copies of the work have between them been shown all.
        if seeds.is_empty() {
            seeds = seeds_after(last, &[]);
        }
        // Values that were never used come first, and then those used longest ago.
        seeds.sort_by_cached_key(|&seed| {
            let drawn = values(seed);
            used.iter().rposition(|earlier| *earlier == drawn)
        });

        let last_answer = self.model_answer(last)?;
        let mut fallback = None;
        for &seed in seeds.iter().take(MOST_OPENED) {
            let open = self.open(&last.task, seed, lettering)?;
            if self.model_answer(&open)? != last_answer {
                return Ok(open);
            }
            fallback.get_or_insert(open);
        }
        Ok(fallback.unwrap_or_else(|| last.clone()))
    }

    /// As it would be typed.
    pub fn model_answer(&self, open: &OpenTask) -> Result<Option<String>> {
        let scripts = forgiving(self.model_solution(open))?;
        Ok(scripts.map(|scripts| {
            scripts.iter().flat_map(|script| script.text.lines()).collect::<Vec<_>>().join("; ")
        }))
    }
}

/// Some seeds to go on with, whose instances are none of those `shown`.
pub fn seeds_after(last: &OpenTask, shown: &[Drawn]) -> Vec<u32> {
    let shown: HashSet<_> =
        shown.iter().filter(|_| last.is_random()).map(|drawn| last.identity(drawn)).collect();
    let seeds = (0..MOST_DRAWN_IN_ALL)
        .map(|count| derive_seed(last.seed.into(), &["fresh", &count.to_string()]) as u32);
    let is_new = |&seed: &u32| shown.is_empty() || !shown.contains(&last.identity(&last.task.drawn(seed)));
    seeds.filter(is_new).take(MOST_DRAWN).collect()
}
