//! The files that travel with a lesson. They are only ever held in memory, so no name of theirs can reach a disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::text::tidy;

/// Each is under its name as seen from the lesson.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CarriedFiles(Rc<BTreeMap<String, Rc<[u8]>>>);

impl CarriedFiles {
    pub fn get(&self, name: &str) -> Option<&Rc<[u8]>> {
        self.0.get(&portable_name(name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Rc<[u8]>)> {
        self.0.iter().map(|(name, bytes)| (name.as_str(), bytes))
    }

    /// Its Python and its scripts.
    pub fn code(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        self.iter()
            .filter(|(name, _)| is_code(name))
            .map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)))
    }

    /// Where both have a name, the file is that of `self`.
    pub fn joined(&self, others: &CarriedFiles) -> CarriedFiles {
        others.iter().chain(self.iter()).map(|(name, bytes)| (name, bytes.clone())).collect()
    }
}

impl<Name: AsRef<str>, Bytes: Into<Rc<[u8]>>> FromIterator<(Name, Bytes)> for CarriedFiles {
    fn from_iter<Files: IntoIterator<Item = (Name, Bytes)>>(files: Files) -> CarriedFiles {
        let mut by_name = BTreeMap::new();
        for (name, bytes) in files {
            by_name.insert(portable_name(name.as_ref()), bytes.into());
        }
        CarriedFiles(Rc::new(by_name))
    }
}

pub fn is_code(name: &str) -> bool {
    name.ends_with(".py") || name.ends_with(".hanoi")
}

/// One spelling of a file's name for every system, with `/` between its folders.
pub fn portable_name(name: &str) -> String {
    let (name, mut parts) = (tidy(name), Vec::new());
    for (index, part) in name.split(['/', '\\']).enumerate() {
        match part {
            "" if index == 0 => parts.push(part),
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !["", ".."].contains(last)) => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a portable name is that of a file in or below its folder, on every system.
pub fn stays_inside(name: &str) -> bool {
    !name.contains(':') && !name.starts_with("~/") && name.split('/').all(|part| !["", ".."].contains(&part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_one_spelling_and_stays_inside_or_not() {
        for (written, portable, is_inside) in [
            ("./data//a.txt", "data/a.txt", true),
            ("data\\old\\..\\a.txt", "data/a.txt", true),
            ("cafe\u{301}.txt", "café.txt", true),
            ("data/../../a.txt", "../a.txt", false),
            ("/data/a.txt", "/data/a.txt", false),
            ("C:\\a.txt", "C:/a.txt", false),
            ("~/a.txt", "~/a.txt", false),
        ] {
            assert_eq!((portable_name(written), stays_inside(portable)), (portable.into(), is_inside));
        }
    }
}
