//! An engine whose word graph arrives late does all that one which has it does, and nothing twice.

use std::path::Path;

use super::{enter, host, late_host, options};
use crate::base::Request;
use crate::engine::{Answer, Engine, Host, Job, Outcome, TextOutput, WordGraph};
use crate::render::{Audience, Transcript};

const WAITING: Outcome = Outcome::Waiting(Request::WordGraph);

const LESSON: &str = "# Words\n\n```hanoi\nnew 2\nmvoe\n```\n\n```hanoi keep-going\nmove 0 1; path cat dog\n```\n\n\
                      ```task\nid: far\nask: How far?\ngoal: number of distance cat banana\nsolution: auto\n```\n";
const FILES: &[(&str, &str)] = &[
    ("words.md", LESSON),
    ("inner.hanoi", "move 0 1\nfor n in 1 to 2: undo; mvoe; distance cat dog; redo\nshow # end\n"),
];

/// All that can be seen of some work: its outcome, its output, the state and the progress.
fn observed(
    host: Host,
    json: bool,
    work: &dyn Fn(&mut Engine, &mut TextOutput) -> Outcome,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let (mut engine, mut output) = (Engine::new(host.clone(), options(json)), TextOutput::default());
    let mut outcome = work(&mut engine, &mut output);
    if host.words.is_none() {
        assert_eq!(outcome, WAITING);
        // The work must even outlast its engine.
        let checkpoint = engine.export().unwrap();
        engine = Engine::new(host.clone(), options(json));
        assert_eq!(engine.restore(checkpoint, &mut output), WAITING);
        outcome = engine.resume(Answer::WordGraph(WordGraph::embedded()), &mut output);
    }
    let state = String::from_utf8(engine.export().unwrap().state).unwrap();
    (outcome, output, state, host.storage.read(Path::new("home/progress.json"), usize::MAX).ok())
}

#[track_caller]
fn assert_waits_harmlessly(work: impl Fn(&mut Engine, &mut TextOutput) -> Outcome) {
    for json in [false, true] {
        assert_eq!(observed(late_host(FILES), json, &work), observed(host(FILES), json, &work));
    }
}

#[test]
fn a_line_waits_between_its_commands_however_deep_they_are() {
    for line in [
        "move 0 1; path cat dog; move 0 2",
        "source inner.hanoi; history",
        "for n in 1 to 3: new $n; graph words",
        "learn words",
        "learn words.md; hint; answer 2",
        "learn game; hint; 0 1; bfs cat dog; 0 2; 1 2",
    ] {
        assert_waits_harmlessly(|engine, output| engine.enter(line, output));
    }
}

#[test]
fn every_job_waits() {
    let lesson = || "words.md".to_string();
    for job in [
        Job::Run { file: lesson() },
        Job::Run { file: "inner.hanoi".into() },
        Job::Learn { lesson: Some(lesson()) },
        Job::Check { lessons: vec!["game".into(), lesson()], strict: true, update: false },
        Job::Handout { lesson: "words".into(), file: "words.html".into(), answers: true, versions: None },
        Job::Gradebook(crate::Grading {
            lessons: vec![lesson()],
            paths: vec!["missing.json".into()],
            ..Default::default()
        }),
    ] {
        assert_waits_harmlessly(|engine, output| engine.start(job.clone(), output));
    }
}

#[test]
fn a_slide_waits() {
    for line in ["", "next", "task far"] {
        assert_waits_harmlessly(|engine, output| {
            let _ = engine.start(Job::Present { lesson: "words.md".into() }, output);
            let _ = engine.enter("", output);
            engine.enter(line, output)
        });
    }
}

#[test]
fn a_slide_that_waits_leaves_the_presenters_shell_alone() {
    let talk = [("talk.md", "Hello.\n\n```hanoi\nquiz solve\npath cat dog\n```")];
    let (mut engine, mut output) =
        (Engine::new(late_host(&talk), options(false)), Transcript::new(Audience::Typist));
    assert_eq!(engine.start(Job::Present { lesson: "talk.md".into() }, &mut output), Outcome::Done);
    assert_eq!(engine.enter("", &mut output), WAITING);
    assert_eq!(engine.resume(Answer::WordGraph(WordGraph::embedded()), &mut output), Outcome::Done);
    assert!(output.text.contains("cat -> dog"), "{}", output.text);
}

#[test]
fn a_refused_slide_has_had_its_turn() {
    let (mut engine, mut output) = (Engine::new(late_host(FILES), options(false)), TextOutput::default());
    let _ = engine.start(Job::Present { lesson: "words.md".into() }, &mut output);
    let _ = engine.enter("", &mut output);
    assert_eq!(engine.enter("", &mut output), WAITING);
    let _ = engine.resume(Answer::Refusal("You are offline.".into()), &mut output);
    assert_eq!(engine.prompt().modes, ["3/5"]);
}

#[test]
fn a_lesson_that_waits_is_not_lost_when_the_student_types() {
    let (mut engine, mut output) = (Engine::new(late_host(&[]), options(false)), TextOutput::default());
    assert_eq!(engine.enter("learn words", &mut output), WAITING);
    engine.abandon();
    assert_eq!(engine.resume(Answer::WordGraph(WordGraph::embedded()), &mut output), Outcome::Done);
    assert!(output.results.contains("Task 1 of"), "{output:?}");
}

#[test]
fn what_needs_no_words_never_asks_for_them() {
    let mut engine = Engine::new(late_host(&[]), options(false));
    let output =
        enter(&mut engine, "solve; draw graph; proof; graph example; path A H; learn; learn game; tasks");
    assert_eq!(output.complaints, "");
}

#[test]
fn a_refusal_fails_the_line_and_the_next_one_asks_again() {
    let (mut engine, mut output) = (Engine::new(late_host(&[]), Default::default()), TextOutput::default());
    assert_eq!(engine.enter("move 0 1; path cat dog; move 0 2", &mut output), WAITING);
    let refused = engine.resume(Answer::Refusal("You are offline.".into()), &mut output);
    assert!(matches!(refused, Outcome::Failed(error) if error.kind_name() == "unavailable"));
    assert_eq!(output.complaints, "error: You are offline.\n");
    assert_eq!(engine.session.shell.game().position().to_string(), "12 0 -");
    assert_eq!(engine.enter("path cat dog", &mut output), WAITING);
}

#[test]
fn a_new_line_drops_the_work_that_was_waiting() {
    let (mut engine, mut output) = (Engine::new(late_host(&[]), options(false)), TextOutput::default());
    assert_eq!(engine.enter("path cat dog; new 9", &mut output), WAITING);
    assert_eq!(engine.enter("echo on", &mut output), Outcome::Done);
    assert_eq!(engine.resume(Answer::WordGraph(WordGraph::embedded()), &mut output), Outcome::Done);
    assert_eq!(output.results, "on\n");
}
