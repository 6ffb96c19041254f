//! Who uploaded a file, by the name that a learning platform gave it or its folder.

use std::mem::discriminant;

use super::names::{in_order, words};

/// Blackboard writes "attempt" in the instructor's language.
const ATTEMPT: [&str; 7] = ["attempt", "intento", "tentative", "tentativa", "poging", "versuch", "forsøk"];

pub struct Account<'a> {
    pub id: &'a str,
    platform: Platform<'a>,
}

enum Platform<'a> {
    /// It gives a student another id for each assignment, so only the ids of one download can be compared.
    Moodle {
        download: &'a str,
        owner: &'a str,
        owner_in_order: Vec<String>,
    },
    Blackboard,
    Brightspace,
    Sakai,
    Canvas,
}

impl<'a> Account<'a> {
    /// `student` is the name in the hand-in at `path`.
    pub fn in_path(path: &'a str, student: &str) -> Option<Account<'a>> {
        let parts = || path.rsplit(['/', '\\']);
        moodle(path)
            .or_else(|| parts().find_map(blackboard))
            .or_else(|| parts().find_map(brightspace))
            .or_else(|| sakai(path))
            .or_else(|| parts().find_map(|part| canvas(part, student)))
    }

    /// The student's name on the platform, where a path has it whole.
    pub fn owner(&self) -> Option<&'a str> {
        if let Platform::Moodle { owner, .. } = self.platform { Some(owner) } else { None }
    }

    /// Whether the two are one person's, if that can be told.
    pub fn is_same_as(&self, other: &Account) -> Option<bool> {
        let has_same_id = self.id.eq_ignore_ascii_case(other.id);
        match (&self.platform, &other.platform) {
            (
                Platform::Moodle { download, owner_in_order: owner, .. },
                Platform::Moodle { download: other_download, owner_in_order: other_owner, .. },
            ) => match owner == other_owner {
                true => (has_same_id || download == other_download).then_some(has_same_id),
                false => Some(false),
            },
            (one, other) => (discriminant(one) == discriminant(other)).then_some(has_same_id),
        }
    }

    /// A user name may be on a roster only as the start of an email address.
    pub fn is_among(&self, ids: &[String]) -> bool {
        ids.iter()
            .flat_map(|id| [id.as_str(), id.split('@').next().unwrap_or(id)])
            .any(|id| id.eq_ignore_ascii_case(self.id))
    }
}

/// `Ann Lee_101_assignsubmission_file_`, as a folder or as the start of a file's name.
fn moodle(path: &str) -> Option<Account<'_>> {
    let (before, _) = path.split_once("_assignsubmission_")?;
    let (download, prefix) = before.rsplit_once(['/', '\\']).unwrap_or(("", before));
    let (owner, id) = prefix.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    Some(Account { id, platform: Platform::Moodle { download, owner, owner_in_order: in_order(owner) } })
}

/// `Week 1_alee_attempt_2026-10-05-17-00-00_work.json`.
fn blackboard(name: &str) -> Option<Account<'_>> {
    let is_time = |text: &str| {
        text.get(..19).is_some_and(|time| time.split('-').filter(|part| is_number(part)).count() == 6)
    };
    let fields: Vec<&str> = name.split('_').collect();
    let found =
        fields.windows(4).find(|at| ATTEMPT.contains(&at[2].to_lowercase().as_str()) && is_time(at[3]))?;
    Some(Account { id: found[1], platform: Platform::Blackboard })
}

/// `101-5555 - Ann Lee - Oct 5, 2026 500 PM`. The numbers are the student's and the assignment's.
fn brightspace(name: &str) -> Option<Account<'_>> {
    let [numbers, _, _, ..] = name.split(" - ").collect::<Vec<_>>()[..] else { return None };
    let (id, assignment) = numbers.split_once('-')?;
    (is_number(id) && is_number(assignment) && assignment.len() > 2)
        .then_some(Account { id, platform: Platform::Brightspace })
}

/// `Lee, Ann(alee)/Submission attachment(s)/work.json`.
fn sakai(path: &str) -> Option<Account<'_>> {
    let (folder, _) = path.split_once("Submission attachment(s)")?;
    let (_, id) = folder.trim_end_matches(['/', '\\']).strip_suffix(')')?.rsplit_once('(')?;
    Some(Account { id, platform: Platform::Sakai })
}

/// `leeann_101_9001_work.json`, with `LATE_` before the numbers if it was. They are the student's and the upload's.
fn canvas<'a>(name: &'a str, student: &str) -> Option<Account<'a>> {
    let fields: Vec<&str> = name.split('_').collect();
    let (owner, [id, upload, _, ..]) = fields.split_at(fields.iter().position(|field| is_number(field))?)
    else {
        return None;
    };
    // People number their own files too, as in `week_2_2026_ann.json` and `ann_20261005_1700_work.json`.
    let is_serial =
        |number: &str, digits: usize| is_number(number) && number.len() >= digits && !number.starts_with('0');
    let is_date =
        id.len() == 8 && chrono::NaiveDate::parse_from_str(id, "%Y%m%d").is_ok() && id.starts_with("20");
    let owner = words(&owner.concat()).concat();
    let names_student = words(student).iter().all(|word| owner.contains(word.as_str()));
    let is_canvas = is_serial(id, if names_student { 1 } else { 3 }) && is_serial(upload, 3) && !is_date;
    is_canvas.then_some(Account { id, platform: Platform::Canvas })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn id(path: &str) -> Option<&str> {
        Account::in_path(path, "Ann Lee").map(|account| account.id)
    }

    #[test]
    fn an_id_is_found_wherever_a_platform_puts_it() {
        for (path, expected) in [
            ("cs_101_2026_fall/all.zip/Ann Lee_7_assignsubmission_file_/mine.zip/hw/work.json", "7"),
            ("in\\Ann_Lee_7_assignsubmission_file\\work.json", "7"),
            ("Ann Lee_7_assignsubmission_file_ann_123_4567_work.json", "7"),
            ("submissions.zip/leeann_7_9001_work.json", "7"),
            ("in/lee--annie_LATE_340934_208490284_mine.zip/work.json", "340934"),
            ("gradebook.zip/Week_1_alee_attempt_2026-10-05-17-00-00_work.json", "alee"),
            ("in/101-5555 - Ann Lee - Oct 5, 2026 500 PM/work.json", "101"),
            ("Week 1/Lee, Ann(alee)/Submission attachment(s)/work.json", "alee"),
        ] {
            assert_eq!(id(path), Some(expected), "{path}");
        }
    }

    #[test]
    fn a_name_that_a_person_gave_a_file_has_no_id() {
        for path in [
            "ann_lee_2026_10_05.json",
            "ann_lee_10_12_work.json",
            "ann_lee_20261005_170000_work.json",
            "week_2_2026_ann.json",
            "2026-10 - Ann Lee - homework.json",
            "hw_second_attempt_2026.json",
            "Default group_assignsubmission_file_/work.json",
        ] {
            assert_eq!(id(path), None, "{path}");
        }
    }
}
