//! A student's Python: one program for each task and one for free play, each with its earlier versions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, Serializer};

use super::stamp::{Stamp, newest_that_fit};
use crate::base::order::sorted_by;
use crate::syntax::merge::{self, Contents};

/// A part that was deleted is remembered, or a merge would bring it back. Past this many, the oldest may come back.
const REMEMBERED_DELETIONS: usize = 200;
/// Typing that takes out no more than this mends a slip, and makes no new version.
#[cfg(feature = "page")]
const SLIP_BYTES: usize = 12;

/// Where code is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    FreePlay,
    Task { lesson: String, task: String, purpose: Purpose },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Credit,
    Practice,
    Presentation,
}

impl Place {
    pub fn is_practice(&self) -> bool {
        matches!(self, Place::Task { purpose: Purpose::Practice, .. })
    }

    /// As in "from free play".
    pub fn name(&self) -> String {
        match self {
            Place::FreePlay => "free play".into(),
            Place::Task { task, .. } => format!("the task {task}"),
        }
    }
}

/// It is stored as a list of pairs, since the keys of JSON are text.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<(Place, Code)>")]
pub struct Programs(BTreeMap<Place, Code>);

impl From<Vec<(Place, Code)>> for Programs {
    fn from(pairs: Vec<(Place, Code)>) -> Programs {
        let mut programs = Programs::default();
        programs.0.extend(pairs);
        programs
    }
}

impl Serialize for Programs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl Programs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Place, &Code)> {
        self.0.iter()
    }

    pub fn get(&self, place: &Place) -> Option<&Code> {
        self.0.get(place)
    }

    /// `None` where the student has written nothing since the starter.
    pub fn text(&self, place: &Place) -> Option<&str> {
        self.get(place)?.text()
    }

    /// Makes the changes that turn `base` into `edited`, and keeps any others that have been made since `base` was read.
    pub fn edit(&mut self, place: &Place, base: &str, edited: &str, now: Stamp) {
        if base != edited {
            self.0.entry(place.clone()).or_default().edit(base, edited, now);
        }
    }

    /// Moves the code under one lesson id to another.
    pub fn rename_lesson(&mut self, old: &str, new: &str) {
        let mut moved = Programs::default();
        for (mut place, code) in std::mem::take(&mut self.0) {
            match &mut place {
                Place::Task { lesson, .. } if lesson == old => {
                    *lesson = new.into();
                    moved.0.insert(place, code)
                }
                _ => self.0.insert(place, code),
            };
        }
        self.merge(moved);
    }

    /// As `edit`, for an editor that saves in every pause. `typed_at` is when it last did.
    #[cfg(feature = "page")]
    pub fn go_on_typing(&mut self, place: &Place, base: &str, edited: &str, typed_at: Stamp, now: Stamp) {
        self.edit(place, base, edited, now);
        if let Some(code) = self.0.get_mut(place).filter(|_| bytes_taken_out(base, edited) <= SLIP_BYTES) {
            code.earlier.retain(|version| version.time != typed_at || version.text != base);
        }
    }

    /// Returns whether there was any code to set aside.
    pub fn go_back_to_starter(&mut self, place: &Place, now: Stamp) -> bool {
        let Some(code) = self.0.get_mut(place).filter(|code| code.text.is_some()) else { return false };
        code.replace(None, "", now);
        true
    }

    /// The places where `later` lacks some of the code that is live here.
    pub fn replaced_in<'a>(&'a self, later: &'a Programs) -> impl Iterator<Item = &'a Place> {
        let live = |programs: &'a Programs, place| Contents::of(programs.text(place).unwrap_or_default());
        self.0.keys().filter(move |place| !live(self, place).is_within(&live(later, place)))
    }

    /// Returns whether that changed anything.
    pub fn merge(&mut self, other: Programs) -> bool {
        let mut has_changed = false;
        for (place, code) in other.0 {
            let own = self.0.entry(place).or_default();
            if *own != code {
                let merged = Code::merged(own.clone(), code);
                has_changed |= merged != *own;
                *own = merged;
            }
        }
        has_changed
    }
}

#[cfg(feature = "page")]
fn bytes_taken_out(before: &str, after: &str) -> usize {
    let same_start = before.bytes().zip(after.bytes()).take_while(|(one, other)| one == other).count();
    let (before, after) = (&before.as_bytes()[same_start..], &after.as_bytes()[same_start..]);
    before.len() - before.iter().rev().zip(after.iter().rev()).take_while(|(one, other)| one == other).count()
}

/// The code in one place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Code {
    /// `None` stands for the starter.
    text: Option<String>,
    time: Stamp,
    /// When each top-level part was last changed or deleted, by its key. What is still as in the starter has no entry.
    changed: BTreeMap<String, Stamp>,
    /// Newest first.
    earlier: Vec<Version>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub text: String,
    pub time: Stamp,
}

impl Code {
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn time(&self) -> Stamp {
        self.time
    }

    pub fn time_of(&self, key: &str) -> Stamp {
        self.changed.get(key).copied().unwrap_or_default()
    }

    pub fn earlier(&self) -> &[Version] {
        &self.earlier
    }

    fn edit(&mut self, base: &str, edited: &str, now: Stamp) {
        let (before, live) = (Contents::of(base), self.text().unwrap_or(base));
        let edits = before.differences(&Contents::of(edited));
        let mut changed_elsewhere = before.differences(&Contents::of(live));
        changed_elsewhere.retain(|key| !edits.contains(key));
        let text = merge::taking(edited, live, &changed_elsewhere);
        if self.text() != Some(&text) {
            self.replace(Some(text), base, now);
        }
    }

    fn replace(&mut self, text: Option<String>, starter: &str, now: Stamp) {
        let old = Contents::of(self.text.as_deref().unwrap_or(starter));
        let new = Contents::of(text.as_deref().unwrap_or_default());
        for key in old.differences(&new) {
            // A comment on a stub must not make it newer than a solution.
            let is_remark = !key.is_empty() && old.runs_as(&new, key);
            let time = if is_remark { self.time_of(key).next(None) } else { now };
            self.changed.insert(key.to_string(), time);
        }
        let replaced = self.as_version();
        (self.text, self.time) = (text, now);
        self.keep(replaced);
    }

    fn as_version(&self) -> Option<Version> {
        Some(Version { text: self.text.clone()?, time: self.time })
    }

    /// Each part is as it was last changed in either.
    fn merged(one: Code, other: Code) -> Code {
        let is_newer = (one.time, &one.text) >= (other.time, &other.text);
        let (mut newer, older) = if is_newer { (one, other) } else { (other, one) };
        let replaced = [newer.as_version(), older.as_version()];
        // To go back to the starter is to change the whole.
        if let (Some(text), Some(other_text)) = (newer.text(), older.text()) {
            let mut keys = Contents::of(text).differences(&Contents::of(other_text));
            keys.retain(|key| older.time_of(key) > newer.time_of(key));
            newer.text = Some(merge::taking(text, other_text, &keys));
            for (key, time) in older.changed {
                let known = newer.changed.entry(key).or_default();
                *known = time.max(*known);
            }
        }
        newer.earlier.extend(older.earlier);
        newer.keep(replaced.into_iter().flatten());
        newer
    }

    /// Adds to the earlier versions each of these that has something which the live text lacks.
    fn keep(&mut self, replaced: impl IntoIterator<Item = Version>) {
        let text = self.text.as_deref().unwrap_or_default();
        let live = Contents::of(text);
        let mut all = std::mem::take(&mut self.earlier);
        all.extend(replaced.into_iter().filter(|version| !Contents::of(&version.text).is_within(&live)));
        // The texts break ties, so that every copy comes to the same order.
        let mut all = sorted_by(all, |version| (version.text.clone(), std::cmp::Reverse(version.time)));
        all.dedup_by(|one, other| one.text == other.text);
        all.retain(|version| version.text != text);
        self.earlier = newest_that_fit(all, |version| (version.time, version.text.len()));

        let deleted = self.changed.iter().filter(|(key, _)| !live.has(key)).map(|(_, &time)| time);
        if let Some(&last_forgotten) = BTreeSet::from_iter(deleted).iter().nth_back(REMEMBERED_DELETIONS) {
            self.changed.retain(|key, time| live.has(key) || *time > last_forgotten);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERE: Place = Place::FreePlay;
    const STARTER: &str = "def helper(): ...\ndef f(): ...";

    fn edited(mut programs: Programs, text: &str, time: u64) -> Programs {
        let base = programs.text(&HERE).unwrap_or(STARTER).to_string();
        programs.edit(&HERE, &base, text, Stamp(time));
        programs
    }

    /// The live text without its blank lines, and the earlier ones. Both sides must come to the same.
    fn merged(one: &Programs, other: &Programs) -> (String, Vec<String>) {
        let (mut here, mut there) = (one.clone(), other.clone());
        here.merge(other.clone());
        there.merge(one.clone());
        assert_eq!(here, there);
        assert!(!here.merge(one.clone()) && !here.merge(other.clone()));
        (here.text(&HERE).unwrap_or(STARTER).replace("\n\n", "\n"), earlier(&here))
    }

    fn earlier(programs: &Programs) -> Vec<String> {
        programs.get(&HERE).unwrap().earlier.iter().map(|version| version.text.clone()).collect()
    }

    #[test]
    fn what_is_still_the_starter_is_older_than_any_work() {
        let solved = edited(Programs::default(), "def helper(): ...\ndef f(): 1", 1);
        let begun = edited(Programs::default(), "def helper(): 2\ndef f(): ...", 2);
        assert_eq!(merged(&solved, &begun).0, "def helper(): 2\ndef f(): 1");
    }

    #[test]
    fn a_comment_or_a_trial_of_the_stub_takes_nothing_from_a_solution() {
        let solution = "def helper(): ...\nT = {}\nT[0] = 0\na, b = 1, 2\ndef f(): 1";
        let solved = edited(Programs::default(), solution, 10);
        let begun =
            edited(Programs::default(), "def helper(): ...\n# Mine\ndef f(): ...  # hm\nprint(f())", 20);
        assert_eq!(merged(&solved, &begun).0, format!("{solution}\nprint(f())"));
        let remarked = edited(solved.clone(), &format!("{solution}  # yes"), 30);
        assert!(merged(&remarked, &edited(solved, &format!("{solution}\nN = 1"), 40)).0.contains("# yes"));
    }

    #[test]
    fn a_deletion_is_a_change_like_any_other() {
        let both = edited(Programs::default(), "def f(): 1\ndef g(): 1", 1);
        let (deleted, added) = (edited(both.clone(), "def f(): 1", 2), "def f(): 1\ndef g(): 1\ndef h(): 3");
        let (live, earlier) = merged(&deleted, &edited(both, added, 3));
        assert_eq!((live.as_str(), earlier[0].as_str()), ("def f(): 1\ndef h(): 3", added));
    }

    #[test]
    fn the_starter_brought_back_is_the_newest_version() {
        let solved = edited(Programs::default(), "def f(): 1", 1);
        let mut retried = solved.clone();
        assert!(retried.go_back_to_starter(&HERE, Stamp(2)));
        assert_eq!(merged(&solved, &retried), (STARTER.into(), vec!["def f(): 1".into()]));
    }

    #[test]
    fn an_editor_that_was_left_open_changes_only_what_was_edited_in_it() {
        let opened = "def f(): 1\ndef g(): 1";
        let mut programs = edited(edited(Programs::default(), opened, 1), "def f(): 1\ndef g(): 2\nN = 2", 2);
        programs.edit(&HERE, opened, "def f(): 3\ndef g(): 1", Stamp(3));
        assert_eq!(programs.text(&HERE), Some("def f(): 3\n\ndef g(): 2\n\nN = 2"));
    }

    #[test]
    fn typing_makes_a_version_only_when_it_takes_something_out() {
        let typing =
            ["def f(): 1", "def f(): retrun", "def f(): return", "def f(): return 1 + 2", "print(3)"];
        let mut programs = edited(Programs::default(), typing[0], 1);
        for (time, pair) in (2..).zip(typing.windows(2)) {
            let typed_at = Stamp(if time == 2 { 0 } else { time - 1 });
            programs.go_on_typing(&HERE, pair[0], pair[1], typed_at, Stamp(time));
        }
        assert_eq!(earlier(&programs), [typing[3], typing[0]]);
    }

    #[test]
    fn past_the_limit_it_is_the_oldest_versions_that_go() {
        let text = |number: u64| format!("N = {number:02} # {}", "x".repeat(90_000));
        let programs = (1..=20).fold(Programs::default(), |so_far, time| edited(so_far, &text(time), time));
        assert!(earlier(&programs) == Vec::from_iter((9..=19).rev().map(text)));
    }
}
