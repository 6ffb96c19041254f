//! Adds up a class's marks, by student and by task.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use super::book::{Gradebook, RankedTexts, Student, StudentText, TaskMark, TaskResults};
use super::class::ClassMember;
use super::code_groups;
use super::marker::Marker;
use crate::base::Result;
use crate::base::order::sorted_by;
use crate::course::examiner::Review;
use crate::formats::status::Status;
use crate::formats::work::Engagement;
use crate::lesson::Task;

/// An answer can be megabytes long, and has to fit in a cell.
const LONGEST_ANSWER: usize = 300;
/// Where it is not known which is the later, the instructor reads both.
const BETWEEN_RIVAL_ANSWERS: &str = "\n\n[In another copy of the notebook:]\n";

/// For the marker's first `tasks`, which are those that count.
pub fn students(marker: &mut Marker, tasks: usize, members: &[ClassMember]) -> Result<Vec<Student>> {
    let class =
        members.iter().map(|member| (member.work(), (0..tasks).map(|task| member.status(task)).collect()));
    let reviewed = marker.review(&Vec::from_iter(class), tasks)?;
    Ok(members.iter().zip(reviewed).map(|(member, reviewed)| student(marker, member, reviewed)).collect())
}

fn student(marker: &Marker, member: &ClassMember, reviewed: Vec<(TaskMark, Review)>) -> Student {
    let tasks = reviewed.len();
    let (marks, reviews) = reviewed.into_iter().unzip();
    let mut student = Student {
        name: member.name.clone(),
        other_names: member.other_names.clone(),
        is_off_roster: member.is_off_roster,
        receipts: member.papers.iter().map(|paper| paper.receipt(tasks)).collect(),
        handed_in: member.handed_in(tasks),
        marks,
        reviews,
        ..Student::default()
    };
    let rivals = member.papers_of_unknown_order();
    for ((lesson, task), review) in
        marker.all_tasks().zip(&mut student.reviews).filter(|_| !rivals.is_empty())
    {
        let work = rivals.iter().filter_map(|paper| paper.hand_in.lessons.task(&lesson.id, &task.id));
        let mut answers = sorted_by(
            work.filter_map(|all| Some(task.own_part_of(all).written()?.to_string())),
            String::clone,
        );
        answers.dedup();
        if answers.len() > 1 {
            review.written = Some(answers.join(BETWEEN_RIVAL_ANSWERS));
        }
        review.is_first_try &= review.misses.is_empty();
    }
    marker.settle_what_was_set(&mut student.marks);
    student
}

/// Fills in the results of each task, from those of the students.
pub fn add_up(book: &mut Gradebook) {
    for (index, results) in book.tasks.iter_mut().enumerate() {
        let is_counted = |student: &&Student| {
            let mark = student.marks[index];
            let is_stand_in = results.task.pool.is_some() && mark.engagement == Engagement::Untouched;
            mark.is_set && (mark.given.is_some() || (!student.receipts.is_empty() && !is_stand_in))
        };
        let students = book.students.iter().filter(is_counted);
        let class =
            Vec::from_iter(students.map(|student| (student, student.marks[index], &student.reviews[index])));
        add_up_task(results, &class);
    }
}

fn add_up_task(results: &mut TaskResults, class: &[(&Student, TaskMark, &Review)]) {
    let (mut wrong, mut mistakes) = (TextCounter::default(), TextCounter::default());
    for &(student, mark, review) in class {
        results.students += 1;
        results.tried += usize::from(mark.was_tried());
        results.done += usize::from(mark.is_done());
        results.only_written += usize::from(mark.status == Status::Written);
        results.first_try += usize::from(mark.is_done() && review.is_first_try);
        if let Some(help) = mark.help {
            *results.helped.entry(help).or_default() += 1;
        }
        let theirs = |text: &String| StudentText { student: student.name.clone(), text: text.clone() };
        results.written.extend(review.written.as_ref().map(theirs));
        for (wording, text) in &review.written_to_others {
            results.written_to_others.entry(wording.clone()).or_default().push(theirs(text));
        }
        wrong.add(review.misses.iter().filter_map(|miss| miss.answer.as_deref()).collect());
        mistakes.add(review.misses.iter().filter_map(|miss| miss.mistake.as_deref()).collect());
    }
    (results.wrong, results.mistakes) = (wrong.ranked(), mistakes.ranked());

    let retired: Vec<&Rc<Task>> = class.iter().filter_map(|(.., review)| review.retired.as_ref()).collect();
    let had_present_text = results.tried.saturating_sub(retired.len());
    if retired.len() > had_present_text {
        results.task = retired[0].clone();
    }
    results.had_other_text = retired.len().min(had_present_text);
    results.code =
        code_groups::of(&results.task, class.iter().map(|&(student, _, review)| (student, review)));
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
    use crate::lesson::Lesson;

    fn review(misses: &[(&str, &str)], written: Option<&str>) -> Review {
        let miss = |(answer, mistake): &(&str, &str)| Miss {
            answer: Some(answer.to_string()),
            mistake: Some(mistake.to_string()),
            ..Miss::default()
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
        let mut results = TaskResults::new(&lesson, lesson.tasks().next().unwrap().1);
        let called = |name: &str| Student { name: name.into(), ..Student::default() };
        let ann = review(&[("6", "short"), ("6", "short"), ("6", "short"), ("8", "over")], None);
        let ben = review(&[("8", "over"), ("9", "over")], Some("No idea."));
        add_up_task(
            &mut results,
            &[(&called("Ann"), TaskMark::UNTOUCHED, &ann), (&called("Ben"), TaskMark::UNTOUCHED, &ben)],
        );
        assert_eq!(results.wrong, [("8".into(), 2), ("6".into(), 1), ("9".into(), 1)]);
        assert_eq!(results.mistakes, [("over".into(), 2), ("short".into(), 1)]);
        assert_eq!([&results.written[0].student, &results.written[0].text], ["Ben", "No idea."]);
    }
}
