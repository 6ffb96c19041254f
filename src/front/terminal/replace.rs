//! Replacing a real file, so that a crash leaves the old contents or the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// A file on its way to being NAME is called `.NAME.` and this many letters and digits.
const TEMPORARY_LETTERS: usize = 6;

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path)?;
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = AtomicWriteFile::options();
    // The library fails where a drive refuses these, so `fill` sees to them.
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt;
        options.preserve_mode(false).try_preserve_owner(false);
    }
    match options.open(&path) {
        Ok(mut file) => {
            fill(&mut file, bytes, &path)?;
            file.commit()
        }
        // The library reads the folder, which a drop folder for hand-ins does not allow.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => replace_unseen(&path, bytes),
        Err(error) => Err(error),
    }
}

/// Where a write must go, whether or not a file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The new file takes the owner and permissions of `old`, where the drive lets it.
fn fill(file: &mut File, bytes: &[u8], old: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(old) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        _ = file.set_permissions(old.permissions());
    }
    file.write_all(bytes)?;
    // This is the slow part. On Linux the file has no name yet, so a kill here leaves nothing behind.
    file.sync_all()
}

fn replace_unseen(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().display();
    let temporary = path.with_file_name(format!(".{name}.{:06x}", std::process::id()));
    let mut file = File::create_new(&temporary)?;
    let replaced = fill(&mut file, bytes, path).and_then(|()| fs::rename(&temporary, path));
    replaced.inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// Removes what killed shells were writing in a data folder. Its lock must be held.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters =
            [".progress.json.", ".history."].iter().find_map(|start| name.to_str()?.strip_prefix(start));
        if letters.is_some_and(|letters| letters.len() == TEMPORARY_LETTERS) {
            _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::symlink_metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn a_dangling_link_stays_a_link_and_its_file_is_an_ordinary_one() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target, circle] = ["link", "target", "circle"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&target).unwrap(), mode(&target) & 0o111), (b"new".to_vec(), 0));

        symlink("circle", &circle).unwrap();
        assert!(replace(&circle, b"new").is_err());
    }

    #[test]
    fn either_way_keeps_the_permissions_and_leaves_no_other_file() {
        for write in [replace, replace_unseen] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("work");
            write(&path, b"old").unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
            write(&path, b"new").unwrap();
            assert_eq!((fs::read(&path).unwrap(), mode(&path)), (b"new".to_vec(), 0o600));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}
