//! What an instructor should know about a class's hand-ins, beyond the marks.

use std::hash::Hash;

use xxhash_rust::xxh3::Xxh3;

use super::book::{Gradebook, Receipt, Student, TaskResults};
use super::class::{ClassMember, Namesake};
use super::marker::MarkedPaper;
use crate::base::order::sorted_by;
use crate::base::text::{counted, excerpt, listed};
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::time::Zone;

/// A list in a note is cut after this many.
const MOST_LISTED: usize = 10;

/// Nothing, if there are no items.
pub fn about(items: Vec<String>, note: impl FnOnce(String) -> String) -> Option<String> {
    (!items.is_empty()).then(|| note(abridged(items)))
}

fn abridged(items: Vec<String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let more = (more > 0).then(|| format!("{more} more"));
    listed(items.into_iter().take(MOST_LISTED).chain(more), "and")
}

/// In quotes, as a name can have a comma.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", excerpt(name))
}

/// Each attempt carries a seed drawn for that student, so two who merely gave the same answers differ.
pub fn copies(members: &[ClassMember], book: &Gradebook) -> Vec<String> {
    let mut prints = Vec::new();
    for (index, member) in members.iter().enumerate() {
        prints.extend(
            member.papers.iter().filter_map(|paper| Some((fingerprint(paper, book)?, index, &paper.file))),
        );
    }
    let mut prints = sorted_by(prints, |(print, ..)| *print);
    prints.dedup_by_key(|(print, member, _)| (*print, *member));
    let note = |sharers: &[(u128, usize, &String)]| {
        let named =
            sharers.iter().map(|(_, member, file)| format!("{} ({file})", quoted(&members[*member].name)));
        about(named.collect(), |list| {
            format!(
                "The hand-ins of {list} are identical, down to each attempt's random seed. \
                 They are copies, or were made from one login or with one `--seed`."
            )
        })
    };
    prints
        .chunk_by(|one, other| one.0 == other.0)
        .filter(|sharers| sharers.len() > 1)
        .filter_map(note)
        .collect()
}

/// Of the attempts at the tasks that count, if there are any.
fn fingerprint(paper: &MarkedPaper, book: &Gradebook) -> Option<u128> {
    let own = |TaskResults { lesson, task, .. }: &TaskResults| {
        paper.hand_in.lessons.task(lesson, &task.id).map(|all| task.own_part_of(all)).unwrap_or_default()
    };
    let work: Vec<_> = book.tasks.iter().map(own).collect();
    let attempts: Vec<_> = work.iter().map(|work| &work.attempts).collect();
    let mut hasher = Xxh3::new();
    for attempts in &attempts {
        attempts.len().hash(&mut hasher);
        for Attempt { seed, correct, evidence, time, .. } in *attempts {
            (seed, correct, evidence, time).hash(&mut hasher);
        }
    }
    attempts.iter().any(|attempts| !attempts.is_empty()).then(|| hasher.digest128())
}

pub fn namesakes(members: &[ClassMember]) -> Vec<String> {
    let those = |namesake: Namesake| members.iter().filter(move |member| member.namesake == namesake);
    let with_file = |member: &ClassMember| {
        let file = member.papers.first().map_or("no work", |paper| &paper.file);
        format!("{} ({file})", quoted(&member.name))
    };
    let repeated = about(those(Namesake::ListedAgain).map(|member| quoted(&member.name)).collect(), |list| {
        format!(
            "The roster has {list} more than once, with no id to tell two students apart. Each name has one row."
        )
    });
    let apart = about(those(Namesake::SpelledAlike).map(with_file).collect(), |list| {
        format!("Work that may be from different students with one name is kept apart: {list}.")
    });
    repeated.into_iter().chain(apart).collect()
}

/// Who is missing, who is a stranger, and whether one may be another.
pub fn names(book: &Gradebook) -> Vec<String> {
    let doubt = |student: &Student| {
        let meant = book.near_names.iter().filter(|(name, _)| *name == student.name).map(|(_, meant)| meant);
        let offer = meant.clone().next().map(|first| {
            let names = listed(meant.map(|name| quoted(name)), "or");
            format!(" Is it {names}? If so, `--same \"{}={first}\"` merges them.", student.name)
        });
        let file = student.receipts.first().map_or("", |receipt| &receipt.file);
        let cause = if student.is_off_roster { "is not on the roster" } else { "is near another name" };
        (student.is_off_roster || offer.is_some())
            .then(|| format!("{} ({file}) {cause}.{}", quoted(&student.name), offer.unwrap_or_default()))
    };
    let absent = book.students.iter().filter(|student| student.receipts.is_empty());
    let absent = about(absent.map(|student| quoted(&student.name)).collect(), |list| {
        format!("There is no work from {list}.")
    });
    book.students.iter().filter_map(doubt).chain(absent).collect()
}

/// `outcome` says what was done with them.
pub fn repeats(book: &Gradebook, zone: Zone, outcome: &str) -> Vec<String> {
    let described = |Receipt { file, time, score }: &Receipt| {
        let time = time.map(|time| format!("{}, ", time.local(zone))).unwrap_or_default();
        format!("{file} ({time}{} done{})", score.done, score.and_written())
    };
    let note = |student: &Student| {
        about(student.receipts.iter().map(described).collect(), |list| {
            format!(
                "There are {} hand-ins under the name {}: {list}. {outcome}",
                student.receipts.len(),
                quoted(&student.name)
            )
        })
    };
    book.students.iter().filter(|student| student.receipts.len() > 1).filter_map(note).collect()
}

pub fn times(book: &Gradebook) -> Vec<String> {
    let those = |lateness: Option<bool>| {
        let present =
            book.students.iter().filter(|student| book.due.is_some() && !student.receipts.is_empty());
        present
            .filter(|student| book.is_late(student) == lateness)
            .map(|student| quoted(&student.name))
            .collect()
    };
    let late = about(those(Some(true)), |list| format!("Work came late from {list}."));
    let unknown = about(those(None), |list| {
        format!(
            "The work of {list} carries no time: it is a notebook that was never run, or from an older hanoi. Whether it came late is not known."
        )
    });
    let caution = "Late and on time go by each student's own clock, which they can change.";
    let caution =
        book.students.iter().any(|student| book.is_late(student).is_some()).then(|| caution.to_string());
    [late, unknown, caution].into_iter().flatten().collect()
}

/// A fault in a lesson shows in every hand-in, and is said once.
pub fn doubts(papers: &[MarkedPaper]) -> Vec<String> {
    let doubts = papers.iter().flat_map(|paper| paper.doubts.iter().map(|doubt| (doubt, &paper.file)));
    let note = |same: &[(&String, &String)]| {
        format!("{}: {}", abridged(same.iter().map(|(_, file)| file.to_string()).collect()), same[0].0)
    };
    sorted_by(doubts, |(doubt, _)| *doubt).chunk_by(|one, other| one.0 == other.0).map(note).collect()
}

pub fn passed_over(book: &Gradebook) -> Option<String> {
    about(book.passed_over.clone(), |list| format!("Passed over what is not a hand-in: {list}."))
}

/// Built-in lessons that were worked on, while others were named.
pub fn left_out(lessons: &[&str]) -> Option<String> {
    about(lessons.iter().map(|id| id.to_string()).collect(), |list| {
        format!("Work on {list} is left out, as only the lessons that were named count.")
    })
}

/// Where no lesson was named, one that under half of the class worked on was probably not set. Marks its tasks.
pub fn set_aside_strays(book: &mut Gradebook) -> Option<String> {
    let present = book.students.iter().filter(|student| !student.receipts.is_empty()).count();
    let (mut strays, mut start) = (Vec::new(), 0);
    for lesson in book.tasks.chunk_by(|one, other| one.lesson == other.lesson) {
        let tasks = start..start + lesson.len();
        start = tasks.end;
        let has_begun = |student: &&Student| student.marks[tasks.clone()].iter().any(|mark| mark.was_tried());
        let workers = book.students.iter().filter(has_begun).count();
        if 2 * workers < present {
            strays.push((tasks, format!("{} ({})", lesson[0].lesson, counted(workers, "student"))));
        }
    }
    // If every lesson had only a few, each student was set their own.
    if strays.iter().map(|(tasks, _)| tasks.len()).sum::<usize>() == book.tasks.len() {
        return None;
    }
    for task in strays.iter().flat_map(|(tasks, _)| tasks.clone()) {
        book.tasks[task].is_stray = true;
    }
    about(strays.into_iter().map(|(_, lesson)| lesson).collect(), |list| {
        format!(
            "Few worked on {list}, so those tasks are not counted among the hardest. \
             Name the lessons that you set, to grade only those."
        )
    })
}

pub fn recorded_code(papers: &[MarkedPaper], was_run: bool) -> Option<String> {
    let tasks = papers.iter().flat_map(|paper| paper.hand_in.lessons.all());
    let has_code =
        tasks.flat_map(|work| &work.attempts).any(|attempt| matches!(attempt.evidence, Evidence::Code(_)));
    let note = match was_run {
        true => "Each student's Python was run again, and judged by what it did here.",
        false => {
            "Python was not run again, so its marks rest on each student's own record of what it returned. \
             `--allow-python` runs it, with any hidden cases."
        }
    };
    has_code.then(|| note.into())
}
