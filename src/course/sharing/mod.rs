//! `hanoi share`: the students' copy of a lesson, in the form that the name of its file asks for.

mod copy;
pub mod used_files;

use std::path::Path;

use super::checking::check::check_passes;
use super::lab;
use super::player::Player;
use crate::base::text::{counted, decode, excerpt, has_ending, listed, tidy};
use crate::base::{Kind, Result};
use crate::formats::sealed::is_sealed;
use crate::lesson::Lesson;
use crate::lesson::packed::lesson_in_zip;
use crate::render::Summary;
use crate::render::summary::Notice;
use crate::session::Turn;
pub use copy::StudentsCopy;

const NAMES_SHOWN: usize = 8;

/// A kind of file that a students' copy can be.
struct CopyForm {
    ending: &'static str,
    /// Is given the player of the instructor's own lesson.
    write: fn(&StudentsCopy, &Player, &mut Turn) -> Result<Vec<u8>>,
    /// Whether these bytes are an earlier copy, which may be replaced.
    is_earlier_copy: fn(&[u8]) -> bool,
    how_to_open: &'static str,
}

const FORMS: &[CopyForm] = &[
    CopyForm {
        ending: ".zip",
        write: |copy, _, _| copy.to_zip(),
        is_earlier_copy: |old| lesson_in_zip(old).is_ok_and(|(lesson, _)| is_sealed(&lesson.text)),
        how_to_open: "Students open it with `hanoi learn`, or drop it on the page.",
    },
    CopyForm {
        ending: ".md",
        write: |copy, _, _| copy.to_one_file().map(String::into_bytes),
        is_earlier_copy: |old| decode(old).is_ok_and(|text| is_sealed(&tidy(&text))),
        how_to_open: "Students open it with `hanoi learn`, or drop it on the page.",
    },
    CopyForm {
        ending: ".ipynb",
        write: |copy, player, turn| lab::writing::notebook(player, copy.to_one_file()?, turn),
        is_earlier_copy: lab::writing::is_untouched,
        how_to_open: "Students open it in Colab or Jupyter, with hanoi's wheel, and hand the notebook back.",
    },
];

pub fn share(turn: &mut Turn, lesson: &str, file: &str) -> Result<()> {
    let form = form_of(file)?;
    check_passes(turn, lesson)?;
    let player = Player::named(lesson, turn)?;
    let copy = StudentsCopy::of(&player, turn)?;
    let bytes = (form.write)(&copy, &player, turn)?;
    player.check_shows_only_own_files(&turn.session.settings)?;
    turn.session.shell.context.files.write(file, &bytes, "a students' copy", form.is_earlier_copy)?;
    warn_of_borrowed_id(turn, &player.lesson, file);
    turn.tell(&notice(&copy, file, form))
}

/// `week1/lab.md` and `week2/lab.md` are one lesson to a student, whatever their copies are called.
fn warn_of_borrowed_id(turn: &mut Turn, lesson: &Lesson, file: &str) {
    if !lesson.states_its_id()
        && lesson.carried.is_none()
        && Path::new(file).file_stem() != Some(lesson.id.as_ref())
    {
        let (origin, id) = (&lesson.origin, &lesson.id);
        turn.warn(format!("{origin} has no `id`, so work on it goes under \"{id}\". Give it one if another of your lessons has that name."));
    }
}

fn form_of(file: &str) -> Result<&'static CopyForm> {
    FORMS.iter().find(|form| has_ending(file, &[form.ending])).ok_or_else(|| {
        let endings = listed(FORMS.iter().map(|form| form.ending), "or");
        Kind::Syntax.error(format!("The name of a students' copy must end with {endings}."))
    })
}

fn notice(copy: &StudentsCopy, file: &str, form: &CopyForm) -> Notice {
    let (tasks, files) = (copy.lesson.tasks().count(), &copy.files);
    let names: Vec<&str> = files.iter().map(|(name, _)| name).collect();
    let with = match names.len() {
        0 => String::new(),
        1..=NAMES_SHOWN => format!(", with {}", listed(names.iter().map(|name| excerpt(name)), "and")),
        many => format!(", with {}", counted(many, "file")),
    };
    let kept_back = match copy.hidden_cases {
        0 => String::new(),
        cases => format!(" It leaves out {}, so grade with your own file.", counted(cases, "hidden case")),
    };
    Notice::new(
        format!("Wrote {file}: {}{with}.{kept_back} {}", counted(tasks, "task"), form.how_to_open),
        Summary::of("file", file)
            .with("lesson", copy.lesson.id.as_str())
            .with("tasks", tasks)
            .with("hidden", copy.hidden_cases)
            .list("files", names),
    )
}
