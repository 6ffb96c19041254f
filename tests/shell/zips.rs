//! How `grade` finds hand-ins in folders and zips.

use crate::support::class::{column, hand_in, utf16, zip};
use crate::support::{Lab, Run, assert_says, fixture};

fn by_student(lab: &Lab, paths: &[&str]) -> Run {
    lab.grade(&[&["--by", "student"], paths].concat())
}

/// Sets a field of four bytes in each entry of a zip's directory.
fn with_field(mut zip: Vec<u8>, offset: usize, value: u32) -> Vec<u8> {
    let entries: Vec<usize> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    for entry in entries {
        zip[entry + offset..][..4].copy_from_slice(&value.to_le_bytes());
    }
    zip
}

const FLAGS_AND_METHOD: usize = 8;
const CHECKSUM: usize = 16;
const SIZE: usize = 24;

#[test]
fn hand_ins_are_found_however_a_platform_packs_them() {
    let work = |name| hand_in(name, &[7]).into_bytes();
    let files = [
        ("Ann Lee_101_assignsubmission_file_/work.json", work("Ann")),
        ("Ann Lee_101_assignsubmission_file_/essay.docx", zip(&[("word/work.json", work("Zed"))])),
        ("Bén_102_assignsubmission_file_/Archive.zip", zip(&[("hw/work.json", work("Ben"))])),
        ("Homework/Cy - work (1).json.txt", [b"\xef\xbb\xbf".to_vec(), work("Cy")].concat()),
        ("__MACOSX/Homework/._work.json", b"\0\x05\x16\x07".to_vec()),
        ("._work.json", Vec::new()),
        ("di_LATE_104_9001_work", utf16(&hand_in("Di", &[7]))),
        ("settings.json", b"{}".to_vec()),
    ];
    let lab = Lab::with_homework();
    lab.write("class.zip", zip(&files));
    for (name, bytes) in &files {
        lab.write(&format!("class/{name}"), bytes);
    }
    for path in ["class.zip", "class"] {
        let run = by_student(&lab, &[path]).succeeded();
        assert_eq!(column(&run.out, "student"), ["Ann", "Ben", "Cy", "Di"]);
        assert_eq!(column(&run.out, "hw/three"), ["1"; 4]);
        let inner = format!("{path}/Bén_102_assignsubmission_file_/Archive.zip/hw/work.json");
        assert_eq!(column(&run.out, "files")[1], inner);
        assert_says(&run.err, &format!("essay.docx and {path}/settings.json."));
        assert!(!run.err.contains("._"), "{}", run.err);
    }
}

#[test]
fn a_zip_that_python_wrote_is_read_whatever_it_is_called() {
    let lab = Lab::with_sample_lesson();
    lab.write("download", fixture("moodle.zip"));
    let run = lab.run(&["grade", "--lesson", "sample.md", "--by", "student", "download"]).succeeded();
    assert_eq!(column(&run.out, "student"), ["Ann Lee", "Ben Rios"]);
}

#[test]
fn what_is_damaged_is_named_and_the_rest_are_graded() {
    let (ann, ben) = (hand_in("Ann", &[7]), hand_in("Ben", &[7]));
    let own = zip(&[("work.json", &ben)]);
    for (name, bytes, cause) in [
        ("cut.txt", ben.as_bytes()[..60].to_vec(), "cut short"),
        ("empty.json", Vec::new(), "cut short"),
        ("cut.zip", own[..own.len() / 2].to_vec(), "This zip is damaged"),
        ("flipped.zip", with_field(own.clone(), CHECKSUM, 1), "part of the zip is damaged"),
        ("understated.zip", with_field(own.clone(), SIZE, 50), "part of the zip is damaged"),
        ("locked.zip", with_field(own.clone(), FLAGS_AND_METHOD, 8 << 16 | 1), "password"),
        ("bzip2.zip", with_field(own.clone(), FLAGS_AND_METHOD, 12 << 16), "cannot read"),
    ] {
        let lab = Lab::with_homework();
        lab.write("class.zip", zip(&[("ann.json", ann.as_bytes()), (name, &bytes)]));
        let run = by_student(&lab, &["class.zip"]).failed_with(cause);
        assert_says(&run.err, &format!("class.zip/{name}"));
        assert_eq!(column(&run.out, "student"), ["Ann"]);
    }
}

#[test]
fn a_bomb_is_refused_without_harm_to_the_class() {
    let ben = hand_in("Ben", &[7]);
    let copies =
        |count: usize| zip(&(0..count).map(|copy| (format!("{copy}.json"), &ben)).collect::<Vec<_>>());
    let nested = (0..3).fold(copies(1), |inner, _| zip(&[("again.zip", inner)]));
    for (bomb, limit) in [
        (with_field(zip(&[("zeros.json", [0; 9_000])]), SIZE, 4_000_000_000), "or hand-in"),
        (with_field(copies(9), SIZE, 30_000_000), "unpacked from one folder or zip"),
        (zip(&(0..10_001).map(|file| (file.to_string(), "")).collect::<Vec<_>>()), "10,000 files"),
        (nested, "3 zips inside each other"),
    ] {
        let lab = Lab::with_homework();
        lab.write("class.zip", zip(&[("bomb.zip", bomb), ("zoe.json", hand_in("Zoe", &[7]).into_bytes())]));
        assert_eq!(column(&by_student(&lab, &["class.zip"]).failed_with(limit).out, "student"), ["Zoe"]);
    }
}

#[test]
fn nothing_is_unpacked_to_disk() {
    let lab = Lab::with_homework();
    lab.write("in/class.zip", zip(&[("ann/work.json", hand_in("Ann", &[7]))]));
    by_student(&lab, &["in/class.zip"]).succeeded();
    assert_eq!(["", "in"].map(|folder| lab.path(folder).read_dir().unwrap().count()), [2, 1]);
}

#[test]
fn a_path_with_no_hand_in_is_an_error() {
    let lab = Lab::with_homework();
    lab.write("class/notes.txt", "Sorry, I was ill.");
    by_student(&lab, &["class"]).failed_with("No hand-ins were found");
    by_student(&lab, &["class/notes.txt"]).failed_with("not a hand-in");
    by_student(&lab, &["clas"]).failed_with("clas: There is no such file or folder");
}

#[cfg(unix)]
#[test]
fn a_folder_is_searched_once_whatever_its_links_and_names() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let lab = Lab::with_homework();
    lab.write("class/ann\u{1b}[2J.json", hand_in("Ann", &[7])).write("class/\u{1b}[2J.pdf", "%PDF");
    std::os::unix::fs::symlink(lab.path("class"), lab.path("class/again")).unwrap();
    // Some file systems refuse a name that is not UTF-8.
    let latin =
        std::fs::write(lab.path("class").join(OsStr::from_bytes(b"b\xe9n.json")), hand_in("Ben", &[]));
    let run = by_student(&lab, &["class"]).succeeded();
    assert_eq!(column(&run.out, "files")[0], r"class/ann\u{1b}[2J.json");
    assert_eq!(column(&run.out, "student").len(), 1 + usize::from(latin.is_ok()));
    assert!(!run.err.contains('\u{1b}'));
}
