//! A class that has done a short homework, and the zips in which its hand-ins arrive.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::Value;

use super::{Lab, Run, finish};

const HOMEWORK: &str = "---\nid: hw\n---\n\n# Homework\n\n\
    ```task\nid: three\nask: How many moves do three disks take?\ngoal: number 7\nsolution: auto\n```\n\n\
    ```task\nid: four\nask: And four?\ngoal: number 15\nsolution: auto\n```\n";

impl Lab {
    /// A lab that holds `hw.md`, whose answers are 7 and 15.
    pub fn with_homework() -> Lab {
        let lab = Lab::new();
        lab.write("hw.md", HOMEWORK);
        lab
    }

    /// Five hours behind UTC, where `TZ` is heeded.
    pub fn grade(&self, arguments: &[&str]) -> Run {
        let mut command = self.command(&[&["grade", "--lesson", "hw.md"], arguments].concat());
        command.env("TZ", "EST5");
        finish(command, "")
    }
}

/// The hand-in of a student who gave these answers on a machine of their own.
pub fn hand_in(name: &str, answers: &[i32]) -> String {
    let (lab, typed) = (Lab::with_homework(), answers.iter().map(|answer| format!("answer {answer}\n")));
    lab.pipe(&["learn", "hw.md"], typed.collect::<String>()).succeeded();
    lab.run(&["handin", "--name", name, "-o", "out.json"]).succeeded();
    lab.read("out.json")
}

pub fn edited(hand_in: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(hand_in).unwrap();
    edit(&mut file);
    file.to_string()
}

/// Each file's size and checksum follow its data, as they do in a zip that a server streams.
pub fn zip<Name: AsRef<str>, Contents: AsRef<[u8]>>(files: &[(Name, Contents)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, contents) in files {
        let file = archive.new_file(name.as_ref()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(contents.as_ref()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The cells of a CSV table under one heading.
#[track_caller]
pub fn column(table: &str, heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let index = reader.headers().unwrap().iter().position(|own| own == heading).expect(table);
    reader.records().map(|row| row.unwrap()[index].to_string()).collect()
}
