//! The library's engine, in memory and on one thread, beside the real binary.

use std::rc::Rc;

use hanoi_shell::{
    Answer, Engine, Host, Job, MemoryStorage, Options, Outcome, Request, TextOutput, Threads, WordGraph,
};
use serde_json::Value;

use crate::support::python::{answer_to, has_python};
use crate::support::{Lab, fixture};

/// A front end that, like a page, gets the word graph and runs Python only when it is asked to.
struct InMemory {
    engine: Engine,
    output: TextOutput,
}

impl InMemory {
    fn new() -> InMemory {
        let mut host = Host::new(Rc::new(MemoryStorage::default()));
        host.threads = Threads::One;
        host.runs_python = true;
        let mut options = Options::default();
        options.seed = Some(1);
        InMemory { engine: Engine::new(host, options), output: TextOutput::default() }
    }

    #[track_caller]
    fn succeed(&mut self, work: impl FnOnce(&mut Engine, &mut TextOutput) -> Outcome) {
        let mut outcome = work(&mut self.engine, &mut self.output);
        while let Outcome::Waiting(request) = outcome {
            let answer = match request {
                Request::Python => answer_to(self.engine.python_job().unwrap()),
                _ => Answer::WordGraph(WordGraph::embedded()),
            };
            outcome = self.engine.resume(answer, &mut self.output);
        }
        assert_eq!(outcome, Outcome::Done);
    }
}

fn course_answers() -> serde_json::Map<String, Value> {
    let mut lessons: serde_json::Map<_, _> = serde_json::from_slice(&fixture("course-answers.json")).unwrap();
    lessons.retain(|_, tasks| !tasks.to_string().contains("submit") || has_python());
    lessons
}

#[test]
fn every_built_in_lesson_is_finished_with_the_terminals_text() {
    for (lesson, tasks) in course_answers() {
        let tasks = tasks.as_array().unwrap();
        let typed: String =
            tasks.iter().map(|task| format!("{}\n", task["typed"].as_str().unwrap())).collect();
        let mut student = InMemory::new();
        student.succeed(|engine, output| engine.start(Job::Learn { lesson: Some(lesson.clone()) }, output));
        for line in typed.lines() {
            student.succeed(|engine, output| engine.enter(line, output));
        }

        let terminal = Lab::new().pipe(&["learn", &lesson, "--seed", "1"], typed).succeeded();
        assert_eq!(student.output.results, terminal.out, "{lesson}");
        assert_eq!(student.output.results.matches("Correct!").count(), tasks.len(), "{lesson}");
        assert_eq!(serde_json::to_value(student.engine.stage()).unwrap()["task"], Value::Null, "{lesson}");
    }
}

#[test]
fn every_built_in_lesson_plays_through_with_the_terminals_text() {
    for lesson in course_answers().keys() {
        let mut player = InMemory::new();
        player.succeed(|engine, output| engine.start(Job::Run { file: lesson.clone() }, output));
        let terminal = Lab::new().run(&["run", lesson, "--seed", "1"]).succeeded();
        assert_eq!(player.output.results, terminal.out, "{lesson}");
    }
}
