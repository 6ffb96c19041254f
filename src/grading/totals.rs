//! Adds up a class's marks, by student and by task.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::book::{CodeGroup, CodeOutcome, RankedTexts, Student, StudentText, TaskMark, TaskResults};
use super::class::ClassMember;
use super::marker::Marker;
use crate::base::Result;
use crate::base::order::sorted_by;
use crate::course::examiner::Review;
use crate::formats::work::Engagement;
use crate::lesson::{Lesson, Task};

/// An answer can be megabytes long, and has to fit in a cell.
const LONGEST_ANSWER: usize = 300;

/// For the marker's first `lessons`, which are those that count.
pub fn add_up(
    marker: &mut Marker,
    lessons: usize,
    members: &[ClassMember],
) -> Result<(Vec<Student>, Vec<TaskResults>)> {
    let mut totals: Vec<TaskTotal> =
        marker.tasks(lessons).map(|(lesson, task)| TaskTotal::new(lesson, task)).collect();
    let mut students = Vec::new();
    for member in members {
        let mut student = Student {
            name: member.name.clone(),
            is_off_roster: member.is_off_roster,
            receipts: member.papers.iter().map(|paper| paper.receipt(totals.len())).collect(),
            handed_in: member.handed_in(totals.len()),
            marks: vec![TaskMark::UNTOUCHED; totals.len()],
            first_try: 0,
        };
        let mut reviews = Vec::new();
        if !member.papers.is_empty() {
            let statuses: Vec<_> = (0..totals.len()).map(|task| member.status(task)).collect();
            (student.marks, reviews) = marker.review(&member.work(), &statuses)?.into_iter().unzip();
        }
        marker.settle_what_was_set(&mut student.marks);
        for ((total, &mark), review) in totals.iter_mut().zip(&student.marks).zip(reviews) {
            let is_stand_in = total.results.task.pool.is_some() && mark.engagement == Engagement::Untouched;
            if mark.is_set && !is_stand_in {
                student.first_try += usize::from(review.is_first_try);
                total.add(&member.name, mark, review);
            }
        }
        students.push(student);
    }
    Ok((students, totals.into_iter().map(TaskTotal::finish).collect()))
}

struct TaskTotal {
    results: TaskResults,
    wrong: TextCounter,
    mistakes: TextCounter,
    code: BTreeMap<CodeOutcome, Vec<StudentText>>,
    /// One for each student who was set an earlier text of the task.
    retired: Vec<Rc<Task>>,
}

impl TaskTotal {
    fn new(lesson: &Lesson, task: &Rc<Task>) -> TaskTotal {
        TaskTotal {
            results: TaskResults::new(lesson, task),
            wrong: TextCounter::default(),
            mistakes: TextCounter::default(),
            code: BTreeMap::new(),
            retired: Vec::new(),
        }
    }

    fn add(&mut self, student: &str, mark: TaskMark, review: Review) {
        let results = &mut self.results;
        results.students += 1;
        results.tried += usize::from(mark.was_tried());
        results.done += usize::from(mark.is_done());
        results.first_try += usize::from(review.is_first_try);
        if let Some(help) = mark.help {
            *results.helped.entry(help).or_default() += 1;
        }
        results.written.extend(review.written.map(|text| StudentText { student: student.to_string(), text }));
        for (wording, text) in review.written_to_others {
            results
                .written_to_others
                .entry(wording)
                .or_default()
                .push(StudentText { student: student.to_string(), text });
        }
        self.retired.extend(review.retired);
        self.wrong.add(review.misses.iter().filter_map(|miss| miss.answer.as_deref()).collect());
        self.mistakes.add(review.misses.iter().filter_map(|miss| miss.mistake.as_deref()).collect());
        let wrong_code = review.misses.into_iter().filter_map(|miss| {
            Some((miss.mistake.map_or(CodeOutcome::UnnamedMistake, CodeOutcome::Mistake), miss.code?))
        });
        let latest: BTreeMap<_, _> =
            wrong_code.chain(review.right_code.map(|code| (CodeOutcome::Right, code))).collect();
        for (outcome, text) in latest {
            self.code.entry(outcome).or_default().push(StudentText { student: student.to_string(), text });
        }
    }

    fn finish(mut self) -> TaskResults {
        let had_earlier_text = self.retired.len();
        let had_present_text = self.results.tried.saturating_sub(had_earlier_text);
        if had_earlier_text > had_present_text {
            self.results.task = self.retired.swap_remove(0);
        }
        self.results.had_other_text = had_earlier_text.min(had_present_text);
        let groups = self.code.into_iter().map(|(outcome, programs)| CodeGroup { outcome, programs });
        self.results.code = sorted_by(groups, |group| {
            let is_named = matches!(group.outcome, CodeOutcome::Mistake(_));
            (Reverse(if is_named { group.programs.len() } else { 0 }), group.outcome.clone())
        });
        TaskResults { wrong: self.wrong.ranked(), mistakes: self.mistakes.ranked(), ..self.results }
    }
}

#[derive(Default)]
struct TextCounter(HashMap<String, usize>);

impl TextCounter {
    /// One student's, each of which counts once however often they repeated it.
    fn add(&mut self, texts: Vec<&str>) {
        let mut texts = sorted_by(texts, |text| *text);
        texts.dedup();
        for text in texts {
            *self.0.entry(text.to_string()).or_default() += 1;
        }
    }

    fn ranked(self) -> RankedTexts {
        let shortened = |text: String| match text.char_indices().nth(LONGEST_ANSWER) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        };
        let tally = self.0.into_iter().map(|(text, times)| (shortened(text), times));
        sorted_by(tally, |(text, times)| (Reverse(*times), text.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::examiner::Miss;

    fn review(misses: &[(&str, &str)], written: Option<&str>) -> Review {
        let miss = |(answer, mistake): &(&str, &str)| Miss {
            answer: Some(answer.to_string()),
            mistake: Some(mistake.to_string()),
            code: None,
        };
        Review {
            misses: misses.iter().map(miss).collect(),
            written: written.map(String::from),
            ..Review::default()
        }
    }

    #[test]
    fn an_answer_or_mistake_counts_once_for_each_student() {
        let lesson =
            Lesson::parse("```task\nid: t\nask: ?\ngoal: number 7\nsolution: auto\n```\n", "l.md").unwrap();
        let mut total = TaskTotal::new(&lesson, lesson.tasks().next().unwrap().1);
        total.add(
            "Ann",
            TaskMark::UNTOUCHED,
            review(&[("6", "short"), ("6", "short"), ("6", "short"), ("8", "over")], None),
        );
        total.add("Ben", TaskMark::UNTOUCHED, review(&[("8", "over"), ("9", "over")], Some("No idea.")));
        let results = total.finish();
        assert_eq!(results.wrong, [("8".into(), 2), ("6".into(), 1), ("9".into(), 1)]);
        assert_eq!(results.mistakes, [("over".into(), 2), ("short".into(), 1)]);
        assert_eq!([&results.written[0].student, &results.written[0].text], ["Ben", "No idea."]);
    }
}
