//! Going from one instance of a task to another, and working out the one that is left behind.

use super::open_task::OpenTask;
use super::player::Player;
use crate::base::Result;
use crate::base::error::forgiving;
use crate::base::random::derive_seed;
use crate::lesson::Lettering;
use crate::view::replies::task::Worked;

/// Drawing values is quick, but opening an instance runs its setup.
const MOST_DRAWN: usize = 40;
const MOST_OPENED: usize = 8;
/// A longer solution is no help on a screen.
const LONGEST_ANSWER: usize = 300;

impl Player {
    /// Another instance. As far as the task allows, it has none of the values of the `recent` seeds, and its answer
    /// is not that of `last`, so that nothing is gained by giving an answer again.
    pub fn fresh(&self, last: &OpenTask, recent: &[u32], lettering: Lettering) -> Result<OpenTask> {
        let values = |seed: u32| last.task.values(seed);
        let used: Vec<_> = recent.iter().chain([&last.seed]).map(|&seed| values(seed)).collect();
        let mut seeds: Vec<u32> = (0..MOST_DRAWN)
            .map(|count| derive_seed(last.seed.into(), &["fresh", &count.to_string()]) as u32)
            .collect();
        // Values that were never used come first, and then those used longest ago.
        seeds.sort_by_cached_key(|&seed| {
            let drawn = values(seed);
            used.iter().rposition(|earlier| *earlier == drawn)
        });

        let last_answer = self.model_answer(last)?;
        let mut fallback = None;
        for &seed in &seeds[..MOST_OPENED] {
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

    /// The answer is given only where the next instance has its own. Options mean the same however they are lettered.
    pub fn worked(&self, open: &OpenTask) -> Result<Option<Worked>> {
        let may_tell =
            open.is_random() && open.instance.options.is_empty() && open.instance.model_code.is_none();
        let answer = if may_tell { self.model_answer(open)? } else { None };
        let answer = answer.filter(|answer| answer.len() <= LONGEST_ANSWER);
        let working = open.instance.worked.clone().or_else(|| open.key.working().filter(|_| may_tell));
        Ok((working.is_some() || answer.is_some()).then_some(Worked { working, answer }))
    }
}
