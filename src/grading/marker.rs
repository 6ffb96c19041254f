//! Marks one hand-in at a time against a set of lessons.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::book::{Receipt, TaskMark, TaskSample};
use crate::base::error::forgiving;
use crate::base::text::{counted, excerpt, listed};
use crate::base::{Cancel, Error, Headway, Kind, Meter, Request, Result, limits};
use crate::course::examiner::{Examiner, Review};
use crate::course::lab::saved;
use crate::course::player::Player;
use crate::formats::evidence::Evidence;
use crate::formats::hand_in::HandIn;
use crate::formats::save::Budget;
use crate::formats::status::Status;
use crate::formats::stored::damaged;
use crate::formats::work::{TaskWork, Work};
use crate::graph::WORDS_EDITION;
use crate::lesson::{Lesson, Task, library};
use crate::render::{Audience, Style, Transcript, View};
use crate::topics::Context;

/// All of one student's work, with the status of each task.
pub type StudentsWork<'a> = (Cow<'a, Work>, Vec<Status>);

/// A hand-in that has been marked.
pub struct MarkedPaper {
    pub file: String,
    pub hand_in: HandIn,
    pub is_notebook: bool,
    /// One for each of the marker's tasks.
    pub marks: Vec<TaskMark>,
    /// What the instructor should know about it.
    pub doubts: Vec<String>,
}

impl MarkedPaper {
    /// Only the first `tasks` count.
    pub fn receipt(&self, tasks: usize) -> Receipt {
        let score = TaskMark::score(&self.marks[..tasks]);
        Receipt { file: self.file.clone(), time: self.hand_in.time, score }
    }
}

pub struct Marker {
    examiners: Vec<Examiner>,
    /// Each task to be marked, in order, with the index of its examiner.
    tasks: Vec<(usize, Rc<Task>)>,
    /// By lesson, those of its tasks and of any that it has dropped.
    known_ids: HashMap<String, HashSet<String>>,
    runs_code: bool,
    cancel: Cancel,
    meter: Meter,
}

impl Marker {
    /// `class` is all the work that is to be marked, some of which may be on tasks that the course has dropped.
    pub fn new(players: Vec<Player>, class: &[&Work], runs_code: bool, context: &Context) -> Result<Marker> {
        let (cancel, meter) = (context.cancel.clone(), context.meter.clone());
        let mut marker = Marker {
            examiners: Vec::new(),
            tasks: Vec::new(),
            known_ids: HashMap::new(),
            runs_code,
            cancel,
            meter,
        };
        for (index, player) in players.into_iter().enumerate() {
            let id = &player.lesson.id;
            if marker.lessons().any(|other| other.id == *id) {
                return Err(Kind::BadFile.error(format!("Two of the lessons have the id \"{id}\".")));
            }
            marker.tasks.extend(player.lesson.tasks().map(|(_, task)| (index, task.clone())));
            let dropped = class.iter().flat_map(|work| library::dropped_but_done(&player.lesson, work));
            let dropped = BTreeMap::from_iter(dropped.map(|task| (task.id.clone(), task)));
            marker.tasks.extend(dropped.into_values().map(|task| (index, task)));
            let known =
                player.lesson.tasks().map(|(_, task)| task.clone()).chain(library::retired(&player.lesson));
            marker.known_ids.insert(id.clone(), known.map(|task| task.id.clone()).collect());
            marker.examiners.push(Examiner::new(player, runs_code)?);
        }
        Ok(marker)
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.examiners.iter().map(|examiner| &*examiner.player.lesson)
    }

    /// Those of the first `lessons`, each with its lesson.
    pub fn tasks(&self, lessons: usize) -> impl Iterator<Item = (&Lesson, &Rc<Task>)> {
        let tasks = self.tasks.iter().take_while(move |(lesson, _)| *lesson < lessons);
        tasks.map(|(lesson, task)| (&*self.examiners[*lesson].player.lesson, task))
    }

    pub fn all_tasks(&self) -> impl Iterator<Item = (&Lesson, &Rc<Task>)> {
        self.tasks(self.examiners.len())
    }

    /// A hand-in that cannot be marked adds to `errors`.
    pub fn mark_all(
        &mut self,
        hand_ins: Vec<(String, HandIn)>,
        errors: &mut Vec<Error>,
    ) -> Result<Vec<MarkedPaper>> {
        let (total, mut papers, mut waiting) = (hand_ins.len(), Vec::new(), None);
        for (done, (file, hand_in)) in hand_ins.into_iter().enumerate() {
            (self.meter)(&Headway {
                done,
                total,
                findings: &|| format!("{} marked", counted(done, "hand-in")),
            });
            match self.mark(&file, hand_in) {
                Ok(paper) => papers.push(paper),
                Err(error) if error.request() == Some(Request::Python) => waiting = Some(error),
                Err(error) if error.is_halt() || error.is_unrun_python() => return Err(error),
                Err(error) => errors.push(error.within(file)),
            }
        }
        waiting.map_or(Ok(papers), Err)
    }

    /// A host that cannot block has grading start again when it has run what was asked. So it is asked for all of a
    /// class's runs at once. Any other fault shows again when the work is marked.
    fn run_ahead(&mut self, work: &Work) -> Result<()> {
        let (mut budget, mut outcome) = (Budget::new(&self.cancel), Ok(()));
        for (lesson, task) in self.tasks.iter().filter(|_| self.runs_code) {
            let examiner = &mut self.examiners[*lesson];
            let Some(all) = work.task(&examiner.player.lesson.id, &task.id) else { continue };
            for attempt in &task.own_part_of(all).attempts {
                match examiner.run_ahead(task, attempt, &mut budget) {
                    Err(error) if error.request() == Some(Request::Python) => outcome = Err(error),
                    Err(error) if error.is_halt() => return Err(error),
                    Err(_) => break,
                    Ok(()) => {}
                }
            }
        }
        outcome
    }

    fn mark(&mut self, file: &str, mut hand_in: HandIn) -> Result<MarkedPaper> {
        let is_notebook = hand_in.cells.is_some();
        let players = self.examiners.iter().map(|examiner| &examiner.player);
        let mut doubts = saved::take_in_to_grade(&mut hand_in, file, players, self.runs_code)?;
        self.run_ahead(&hand_in.lessons)?;
        if limits::NAME_BYTES.check(hand_in.student.trim().len())? == 0 {
            return Err(damaged("it names no student"));
        }
        for lesson in self.lessons() {
            let old_id = lesson.id_from_old_link().filter(|old| self.lessons().all(|other| other.id != *old));
            if let Some(old_id) = old_id {
                hand_in.lessons.rename_lesson(&old_id, &lesson.id);
            }
        }
        let (mut budget, untouched) = (Budget::new(&self.cancel), TaskWork::default());
        let mut marks = Vec::new();
        for (lesson, task) in &self.tasks {
            let examiner = &mut self.examiners[*lesson];
            let all = hand_in.lessons.task(&examiner.player.lesson.id, &task.id).unwrap_or(&untouched);
            let work = &*examiner.work_on(task, all, &mut budget)?;
            let status = examiner.status(task, work, &mut budget)?;
            if !status.is_answered() && task.others_in(all).any(|other| !other.attempts.is_empty()) {
                doubts.push(format!(
                    "{}/{} was answered only when it had another wording, which is not counted. To count that, grade with the lesson as it was then.",
                    examiner.player.lesson.id, task.id
                ));
            }
            if work.claims_done() && !status.is_answered() {
                doubts.push(doubt_of_claim(examiner, task, work, &mut budget)?);
            }
            marks.push(mark_of(work, status, self.runs_code));
        }
        self.settle_what_was_set(&mut marks);
        doubts.extend(self.unknown_work(&hand_in.lessons));
        Ok(MarkedPaper { file: file.to_string(), hand_in, is_notebook, marks, doubts })
    }

    /// For marks on the first tasks. The first of a pool stands in for it, if the student has opened none.
    pub fn settle_what_was_set(&self, marks: &mut [TaskMark]) {
        let mut pools: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, ((lesson, task), mark)) in self.all_tasks().zip(marks.iter_mut()).enumerate() {
            if let Some(pool) = &task.pool {
                pools.entry((&lesson.id, pool)).or_default().push((Reverse(mark.engagement), index));
            }
            mark.is_set = task.pool.is_none() && (mark.is_done() || lesson.has(task));
        }
        for (.., index) in pools.into_values().filter_map(|pool| pool.into_iter().min()) {
            marks[index].is_set = true;
        }
    }

    /// Looks into the work of each student, on the first `tasks`. Each has a budget of their own for this, so
    /// that naming mistakes never costs a mark. It takes a task at a time, so that only that task's instances are in memory.
    pub fn review<'a>(
        &mut self,
        class: &'a [StudentsWork],
        tasks: usize,
    ) -> Result<Vec<Vec<(TaskMark, Review)>>> {
        let untouched = TaskWork::default();
        // Looking up all of one student's tasks together keeps their work in the processor's cache.
        let look_up = |(work, statuses): &'a StudentsWork| {
            let own = self
                .all_tasks()
                .zip(statuses)
                .map(|((lesson, task), &status)| (work.task(&lesson.id, &task.id), status));
            (Vec::from_iter(own), Budget::new(&self.cancel), Vec::with_capacity(tasks))
        };
        let mut students = Vec::from_iter(class.iter().map(look_up));
        for (index, (lesson, task)) in self.tasks[..tasks].iter().enumerate() {
            let examiner = &mut self.examiners[*lesson];
            for (own, budget, reviews) in &mut students {
                let (all, status) = own[index];
                let all = all.unwrap_or(&untouched);
                let work =
                    forgiving(examiner.work_on(task, all, budget))?.unwrap_or_else(|| task.own_part_of(all));
                let mut review = forgiving(examiner.review(task, &work, status, budget))?.unwrap_or_default();
                let answer = |other: &TaskWork| Some((other.wording.clone(), other.written()?.to_string()));
                review.written_to_others = task.others_in(all).filter_map(answer).collect();
                reviews.push((mark_of(&work, status, self.runs_code), review));
            }
            examiner.forget(task);
        }
        Ok(students.into_iter().map(|(.., reviews)| reviews).collect())
    }

    /// `task` is the one with this index, or an earlier text of it.
    pub fn sample(&self, index: usize, task: &Rc<Task>) -> Result<TaskSample> {
        let player = &self.examiners[self.tasks[index].0].player;
        let open = player.reopen(task, 0, WORDS_EDITION)?;
        let shown = Transcript::of(Audience::File, Style::default(), |writer| {
            open.exhibit(&open.start).show(writer)
        })?;
        let answer =
            player.model_answer(&open)?.filter(|answer| !answer.contains(';') && open.instance.is_judged());
        Ok(TaskSample {
            material: shown.blocks.iter().map(|block| block.to_text()).collect(),
            answer,
            varies: open.is_random(),
        })
    }

    /// A built-in lesson that is not being marked was left out on purpose.
    fn unknown_work(&self, work: &Work) -> Option<String> {
        let is_known =
            |lesson: &str, id: &str| self.known_ids.get(lesson).is_some_and(|ids| ids.contains(id));
        let is_left_out =
            |id: &str| library::ids().any(|own| own == id) && self.lessons().all(|lesson| lesson.id != id);
        let unknown =
            work.0.iter().filter(|(lesson, _)| !is_left_out(lesson)).filter_map(|(lesson, tasks)| {
                let (task, _) =
                    tasks.iter().find(|(task, work)| work.is_begun() && !is_known(lesson, task))?;
                Some(format!("{}/{}", excerpt(lesson), excerpt(task)))
            });
        let ids = listed(unknown.take(10), "and");
        (!ids.is_empty()).then(|| {
            format!("Work such as {ids} was not graded, as no lesson has that id and task. Give it with `--lesson FILE`.")
        })
    }
}

/// For work that says that it is done, and is not.
fn doubt_of_claim(
    examiner: &mut Examiner,
    task: &Rc<Task>,
    work: &TaskWork,
    budget: &mut Budget,
) -> Result<String> {
    let doubt =
        format!("{}/{} is marked as done, but does not meet the goal", examiner.player.lesson.id, task.id);
    let is_function = task.sample.function_name().is_some();
    if is_function
        && examiner.runs_code
        && let Some(fault) = examiner.fault_in_claim(task, work, budget)?
    {
        return Ok(format!("{doubt} when it is run here. {fault}"));
    }
    let remedy =
        if is_function && !examiner.runs_code { " `--allow-python` judges the code afresh." } else { "" };
    Ok(format!("{doubt}. The task or the hand-in has changed, or the answer is too costly to judge.{remedy}"))
}

fn mark_of(work: &TaskWork, status: Status, runs_code: bool) -> TaskMark {
    let has_code = work.right_attempts().any(|attempt| matches!(attempt.evidence, Evidence::Code(_)));
    let written_at = work.newest_written().map(|newest| newest.time).unwrap_or_default();
    TaskMark {
        status,
        attempts: work.attempt_count(),
        hints: work.hints,
        help: work.help_taken(),
        written_at,
        engagement: work.engagement(status),
        is_set: true,
        is_on_record: status == Status::Done && has_code && !runs_code,
        given: None,
    }
}
