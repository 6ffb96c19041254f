//! Finds the hand-ins in files, folders and zips. They are known by what they hold, as platforms rename them.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::limits::{self, Limit};
use crate::base::order::sorted_by;
use crate::base::storage::{Found, describe, read_within};
use crate::base::text::has_ending;
use crate::base::{Error, Result, Threads};
use crate::formats::hand_in::{HandIn, not_a_lab};
use crate::formats::zip::{self, Member};
use crate::lesson::packed::{is_litter, is_markdown};
use crate::topics::Context;

/// Enough to tell what a file is, so that a video beside a hand-in is never read.
const HEAD_BYTES: usize = 1_024;
const BATCH_BYTES: usize = 8_000_000;
const UNPACKED_AT_ONCE: usize = 8;
pub const TABLE_ENDINGS: [&str; 6] = [".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers"];

#[derive(Default)]
pub struct Inbox {
    /// Each with the name of its file.
    pub hand_ins: Vec<(String, HandIn)>,
    pub passed_over: Vec<String>,
    pub loose: Vec<LooseFile>,
    pub errors: Vec<Error>,
    unread: Vec<UnreadFile>,
}

/// It seems to be a hand-in, and waits for others, to be read beside them on all the cores.
struct UnreadFile {
    name: String,
    bytes: Vec<u8>,
    is_named: bool,
}

/// A file that is in no zip, and neither is nor holds a hand-in. It may be a lesson or a roster.
#[derive(Clone)]
pub struct LooseFile {
    pub name: String,
    /// Such a file is meant to be used, and so is never passed over.
    pub is_named: bool,
}

impl LooseFile {
    pub fn is_zip(&self) -> bool {
        has_ending(&self.name, &[".zip"])
    }
}

impl Inbox {
    /// Paths that `were_dropped` are taken as the contents of a folder are. Fails only if it is interrupted.
    pub fn collect(paths: &[String], were_dropped: bool, context: &Context) -> Result<Inbox> {
        let mut inbox = Inbox::default();
        for name in paths {
            let mut search = FolderWalk {
                inbox: &mut inbox,
                context,
                folders: BTreeSet::new(),
                file_count: 0,
                hand_in_count: 0,
                unpacked: 0,
            };
            let searched = search.given(name, were_dropped);
            search.note(name, searched)?;
        }
        inbox.read_batch(context.threads);
        Ok(inbox)
    }

    fn read_batch(&mut self, threads: Threads) {
        let batch = std::mem::take(&mut self.unread);
        let outcomes = threads.map(&batch, |file| HandIn::read(&file.bytes));
        for (UnreadFile { name, is_named, .. }, outcome) in batch.into_iter().zip(outcomes) {
            match outcome {
                Ok(Some(hand_in)) => self.hand_ins.push((name, hand_in)),
                Ok(None) if is_named => self.errors.push(not_a_lab().within(name)),
                Ok(None) => self.passed_over.push(name),
                Err(error) => self.errors.push(error.within(name)),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileContent {
    HandIn,
    Zip,
    Other,
}

impl FileContent {
    /// A document from Word is a zip too, so one that was not asked for by name must end in `.zip`.
    fn of(name: &str, head: &[u8], size: u64) -> FileContent {
        if zip::is_zip(head) {
            if has_ending(name, &[".zip"]) { FileContent::Zip } else { FileContent::Other }
        } else if HandIn::may_be_in(name, head, size) {
            FileContent::HandIn
        } else {
            FileContent::Other
        }
    }

    fn limit(self) -> Limit {
        if self == FileContent::Zip { limits::ZIP_BYTES } else { limits::TEXT_BYTES }
    }
}

/// Through one of the paths that were given.
struct FolderWalk<'a> {
    inbox: &'a mut Inbox,
    context: &'a Context,
    /// Those already searched, since a link can lead back to one.
    folders: BTreeSet<PathBuf>,
    file_count: usize,
    hand_in_count: usize,
    unpacked: u64,
}

impl FolderWalk<'_> {
    /// Keeps a file's fault, so that the search can go on.
    fn note(&mut self, name: &str, outcome: Result<()>) -> Result<()> {
        self.context.cancel.check()?;
        // Faults are given in the order of their files.
        if outcome.is_err()
            || self.inbox.unread.iter().map(|file| file.bytes.len()).sum::<usize>() > BATCH_BYTES
        {
            self.inbox.read_batch(self.context.threads);
        }
        self.inbox.errors.extend(outcome.err().map(|error| error.within(name)));
        Ok(())
    }

    fn given(&mut self, name: &str, was_dropped: bool) -> Result<()> {
        let (storage, path) = (self.context.files.storage(), self.context.files.locate(name));
        let is_companion = is_markdown(name) || has_ending(name, &TABLE_ENDINGS);
        let is_zip = match storage.find(&path) {
            Found::File { bytes, .. } if was_dropped || is_companion => {
                return self.file(name, &path, bytes, !was_dropped);
            }
            Found::File { .. } => storage.read(&path, HEAD_BYTES).is_ok_and(|head| zip::is_zip(&head)),
            Found::Other if self.children(&path)?.is_some() => return self.folder(name, path),
            // A pipe can be read only once.
            _ => false,
        };
        if is_zip {
            return self.zip(name, &read_within(storage, &path, limits::ZIP_BYTES)?, 1);
        }
        let bytes = read_within(storage, &path, limits::TEXT_BYTES)?;
        self.inbox.unread.push(UnreadFile { name: name.to_string(), bytes, is_named: true });
        Ok(())
    }

    /// `None` for what is no folder.
    fn children(&self, path: &Path) -> Result<Option<Vec<PathBuf>>> {
        match self.context.files.storage().list(path) {
            Ok(children) => Ok(Some(children)),
            Err(error) if matches!(error.kind(), ErrorKind::NotADirectory | ErrorKind::NotFound) => Ok(None),
            Err(error) => Err(describe(&error, "read")),
        }
    }

    /// All of it is listed before any is read, so that one with too many files is refused at once.
    fn folder(&mut self, name: &str, path: PathBuf) -> Result<()> {
        let storage = self.context.files.storage();
        let (mut unlisted, mut files) =
            (vec![(name.trim_end_matches(['/', '\\']).to_string(), path)], Vec::new());
        while let Some((name, path)) = unlisted.pop() {
            if let Found::File { bytes, .. } = storage.find(&path) {
                files.push((name, path, bytes));
                self.file_count = limits::GRADED_FILES.check(self.file_count + 1)?;
            } else if self.folders.insert(storage.real_path(&path)) {
                let listed = self.children(&path).map(|children| match children {
                    Some(children) => unlisted.extend(named_children(&name, children)),
                    None => self.inbox.passed_over.push(name.clone()),
                });
                self.note(&name, listed)?;
            }
        }
        for (name, path, size) in files {
            let opened = self.file(&name, &path, size, false);
            self.note(&name, opened)?;
        }
        Ok(())
    }

    fn file(&mut self, name: &str, path: &Path, size: u64, is_named: bool) -> Result<()> {
        let storage = self.context.files.storage();
        let head = storage.read(path, HEAD_BYTES).map_err(|error| describe(&error, "read"))?;
        let hand_ins = self.hand_in_count;
        match FileContent::of(name, &head, size) {
            FileContent::Other => self.open(name, FileContent::Other, Vec::new(), 0)?,
            content => self.open(name, content, read_within(storage, path, content.limit())?, 0)?,
        }
        if self.hand_in_count == hand_ins {
            self.inbox.loose.push(LooseFile { name: name.to_string(), is_named });
        }
        Ok(())
    }

    /// `depth` is the number of zips that it is in.
    fn open(&mut self, name: &str, content: FileContent, bytes: Vec<u8>, depth: usize) -> Result<()> {
        match content {
            FileContent::HandIn => {
                self.hand_in_count += 1;
                self.inbox.unread.push(UnreadFile { name: name.to_string(), bytes, is_named: false });
            }
            FileContent::Zip => self.zip(name, &bytes, limits::ZIP_DEPTH.check(depth + 1)?)?,
            FileContent::Other => self.inbox.passed_over.push(name.to_string()),
        }
        Ok(())
    }

    /// A zip is charged whole before any of it is unpacked. So a bomb is refused at once, and one that a student
    /// sent cannot use up what the rest of the class needs.
    fn zip(&mut self, name: &str, bytes: &[u8], depth: usize) -> Result<()> {
        let mut members = zip::members(bytes)?;
        members.retain(|member| !is_litter(&member.name));
        self.file_count = limits::GRADED_FILES.check(self.file_count + members.len())?;

        let contents: Vec<Result<FileContent>> = members.iter().map(content_of).collect();
        let wanted = members
            .iter()
            .zip(&contents)
            .filter(|(_, content)| matches!(content, Ok(FileContent::HandIn | FileContent::Zip)));
        let unpacked = self.unpacked + wanted.map(|(member, _)| member.size).sum::<u64>();
        limits::UNPACKED_BYTES.check(unpacked)?;
        self.unpacked = unpacked;

        let unpack = |(member, content): &(&Member, Result<FileContent>)| match content.clone()? {
            FileContent::Other => Ok((FileContent::Other, Vec::new())),
            content => Ok((content, member.unpack()?)),
        };
        for batch in Vec::from_iter(members.iter().zip(contents)).chunks(UNPACKED_AT_ONCE) {
            for ((member, _), unpacked) in batch.iter().zip(self.context.threads.map(batch, unpack)) {
                let name = format!("{name}/{}", member.name);
                let opened = unpacked.and_then(|(content, bytes)| self.open(&name, content, bytes, depth));
                self.note(&name, opened)?;
            }
        }
        Ok(())
    }
}

fn content_of(member: &Member) -> Result<FileContent> {
    let content = FileContent::of(&member.name, &member.head(HEAD_BYTES as u64)?, member.size);
    match content {
        FileContent::HandIn => _ = limits::TEXT_BYTES.check(member.size)?,
        FileContent::Zip => _ = limits::UNPACKED_BYTES.check(member.size)?,
        FileContent::Other => {}
    }
    Ok(content)
}

/// Last first, to be taken from a stack.
fn named_children(folder: &str, children: Vec<PathBuf>) -> impl Iterator<Item = (String, PathBuf)> {
    sorted_by(children, |path| path.to_string_lossy().into_owned()).into_iter().rev().filter_map(
        move |path| {
            let name = path.file_name()?.to_string_lossy();
            (!is_litter(&name)).then(|| format!("{folder}/{name}")).zip(Some(path))
        },
    )
}
