//! What a room of students and their machines do to a shell.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::{Lab, assert_error, assert_says, finish};

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let lab = Lab::new();
    for commands in ["new 40; solution", "for n in 1 to 100000: show"] {
        let mut command = lab.command(&["-c", commands]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_one_line_error() {
    for arguments in [&["-c", "new 40; solution"][..], &["-c", "show"], &["run", "tour"], &["man"]] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = Lab::new().command(arguments).stdout(full).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
        assert_says(&error, "cannot be written");
    }
}

#[test]
fn an_unwritable_data_folder_is_one_warning() {
    let lab = Lab::with_sample_lesson();
    let mut command = lab.command(&["learn", "sample.md"]);
    command.env("HANOI_HOME", lab.path("sample.md/home"));
    let run = finish(command, "hint\n0 1; 0 2; 1 2\n0 1\ntasks\n").succeeded();
    assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
    assert_says(&run.out, "two-disks done");
}

#[test]
fn a_shell_killed_at_any_moment_leaves_whole_progress() {
    let lab = Lab::with_sample_lesson();
    lab.learn("0 1; 0 2; 1 2");
    for answers in 1..20 {
        let mut command = lab.command(&["learn", "sample.md", "--json"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        // The first line's result shows that the shell is up, and it is killed while saving the rest.
        writeln!(input, "task number").unwrap();
        output.read_line(&mut String::new()).unwrap();
        writeln!(input, "for n in 4 to 9999: answer $n").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(answers));
        child.kill().unwrap();
        child.wait().unwrap();
        let run = lab.pipe(&["learn", "sample.md"], "tasks").succeeded();
        assert_eq!(run.err, "");
        assert_says(&run.out, "two-disks done");
    }
}

#[test]
fn shells_that_save_at_once_lose_no_answers() {
    let lab = Lab::with_sample_lesson();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| lab.learn("task number\nfor n in 11 to 30: answer $n"));
        }
    });
    lab.run(&["handin", "--name", "one", "-o", "one.json"]).succeeded();
    assert_says(&lab.run(&["grade", "--lesson", "sample.md", "one.json"]).out, "number,open,60,0");
}

/// The same text as editors and word processors save it.
fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let retyped = [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace(" \"", " “").replace('"', "”"),
        text.replace(' ', "\u{a0}"),
        text.replace('í', "i\u{301}"),
        text.trim_end().to_string(),
    ];
    let wide =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| utf16.encode_utf16().flat_map(bytes).collect());
    retyped.map(String::into_bytes).into_iter().chain(wide).collect()
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let script = "graph {'Ocho Ríos': ['Negril']}\npath \"Ocho Ríos\" Negril\n";
    let lesson = format!("---\nid: a\n---\n# Title\n\n```hanoi\n{script}```\n");
    let graph = "Negril, \"Ocho Ríos\"\nKingston, Negril\n";
    let cases = [
        ("my file.hanoi", script, &["run", "my file.hanoi"][..]),
        ("unused", script, &[]),
        ("my file.md", &lesson, &["run", "my file.md"]),
        ("my file.csv", graph, &["-c", "graph load my file.csv; nodes"]),
    ];
    for (name, clean, arguments) in cases {
        let run =
            |bytes: &[u8]| Lab::new().write(name, bytes).pipe(&[arguments, &["--json"]].concat(), bytes);
        let expected = run(clean.as_bytes()).succeeded();
        assert_says(&expected.out, "\"Ocho Ríos\"");
        for variant in as_people_save(clean) {
            assert_eq!(run(&variant), expected, "{}", variant.escape_ascii());
        }
        let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
        Lab::new().write(name, &latin1).pipe(arguments, latin1).failed_with("Save it as UTF-8");
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let lab = Lab::new();
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&vec![b' '; 1 << 24]).unwrap();
    lab.write("bomb.gz", member.finish().unwrap().repeat(256))
        .write("self.hanoi", "source self.hanoi\n".repeat(9));
    for command in ["count", "guess", "try"] {
        lab.write(command, format!("{command} {}1{}", "(".repeat(100_000), ")".repeat(100_000)));
    }
    lab.write("graph", format!("graph {}{}", "[".repeat(100_000), "]".repeat(100_000)));
    lab.write("blank.txt", "\n".repeat(20_000_001));
    let cases = [
        ("graph load blank.txt", "lines in a graph file"),
        ("new 1000000000", "1,000 disks"),
        ("count 9^9^9^9", "digits"),
        ("graph hanoi 40; components", "disks in a Hanoi graph"),
        ("for n in 1 to 1,000,000,000: show", "rounds"),
        ("for a in 1 to 1000: for b in 1 to 1000: show", "rounds"),
        ("source count", "brackets"),
        ("source guess", "brackets"),
        ("source try", "brackets"),
        ("source graph", "brackets"),
        ("source self.hanoi", "scripts"),
        ("graph load bomb.gz", "once unpacked"),
    ];
    for (commands, limit) in cases {
        let results = lab.results(commands);
        let errors: Vec<_> = results.iter().filter_map(|result| result.get("error")).collect();
        assert_eq!(errors.len(), 1, "{commands}");
        assert_error(errors[0], "limit", limit);
    }
}

#[test]
fn no_command_writes_over_a_file_of_another_kind() {
    let lab = Lab::with_sample_lesson();
    let names = ["essay.json", "essay.svg", "essay.md", "essay.html"];
    for name in &names {
        lab.write(name, "My essay.");
    }
    for commands in [
        "save essay.json",
        "graph example; graph save essay.json",
        "draw board essay.svg",
        "show; record essay.md",
    ] {
        assert_error(&lab.error(commands), "io", "already exists");
    }
    lab.run(&["handin", "--name", "one", "-o", "essay.json"]).failed_with("already exists");
    lab.run(&["handout", "sample.md", "-o", "essay.html"]).failed_with("already exists");
    assert!(names.iter().all(|name| lab.read(name) == "My essay."));
    assert_eq!(lab.last("save game.json; move 0 1; save game.json; new; load game.json")["moves_made"], 1);
}
