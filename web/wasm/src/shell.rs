//! One engine, with its files.

use std::path::Path;
use std::rc::Rc;

use hanoi_shell::{Answer, Checkpoint, Engine, Host, Options, Outcome, PythonJob, Storage};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::clock::BrowserClock;
use crate::drive::Drive;
use crate::reply::Gathered;
use crate::words;

type Json = Result<String, JsError>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ isDue(): boolean; progress(share: number, findings: string): void }")]
    pub type Listener;

    #[wasm_bindgen(method, js_name = isDue)]
    fn is_due(this: &Listener) -> bool;

    #[wasm_bindgen(method)]
    fn progress(this: &Listener, share: f64, findings: String);
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    student: Option<String>,
    entropy: u32,
    /// Whether a person works in it, with the board in view. Otherwise it checks, previews or grades.
    is_staged: bool,
    is_json: bool,
    has_python: bool,
    /// As `--allow-python`.
    allows_python: bool,
}

#[wasm_bindgen]
pub struct Shell {
    engine: Engine,
    drive: Rc<Drive>,
    is_staged: bool,
    /// The last one exported, or the one being put together to be restored.
    checkpoint: Checkpoint,
}

fn to_json(value: &impl Serialize) -> Json {
    Ok(serde_json::to_string(value)?)
}

#[wasm_bindgen]
impl Shell {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str, listener: Listener) -> Result<Shell, JsError> {
        let Settings { student, entropy, is_staged, is_json, has_python, allows_python } =
            serde_json::from_str(settings)?;
        let drive = Rc::new(Drive::default());
        let mut host = Host::new(drive.clone());
        host.entropy = entropy.into();
        host.clock = Some(Rc::new(BrowserClock));
        host.runs_python = has_python;
        host.words = words::if_here();
        host.meter = Rc::new(move |headway| {
            if listener.is_due() {
                listener.progress(headway.done as f64 / headway.total as f64, (headway.findings)());
            }
        });
        let mut options = Options::default();
        options.student = student;
        options.json = is_json;
        options.allow_python = allows_python;
        options.keep_going = !is_staged;
        Ok(Shell { engine: Engine::new(host, options), drive, is_staged, checkpoint: Checkpoint::default() })
    }

    fn reply(&mut self, work: impl FnOnce(&mut Engine, &mut Gathered) -> Outcome) -> Json {
        let mut gathered = Gathered::new(self.is_staged);
        let outcome = work(&mut self.engine, &mut gathered);
        to_json(&gathered.into_reply(outcome, &self.engine))
    }

    pub fn enter(&mut self, line: &str) -> Json {
        self.reply(|engine, output| engine.enter(line, output))
    }

    pub fn start(&mut self, job: &str) -> Json {
        let job = serde_json::from_str(job)?;
        self.reply(|engine, output| engine.start(job, output))
    }

    #[wasm_bindgen(js_name = supplyWords)]
    pub fn supply_words(&mut self, bytes: &[u8]) -> Json {
        let answer =
            words::unpack(bytes).map_or_else(|error| Answer::Refusal(error.to_string()), Answer::WordGraph);
        self.reply(|engine, output| engine.resume(answer, output))
    }

    #[wasm_bindgen(js_name = answerPython)]
    pub fn answer_python(&mut self, text: String, is_out_of_time: bool) -> Json {
        self.reply(|engine, output| engine.resume(Answer::Python { text, is_out_of_time }, output))
    }

    #[wasm_bindgen(js_name = saveEdit)]
    pub fn save_edit(&mut self, edit: &str) -> Json {
        let edit = serde_json::from_str(edit)?;
        self.reply(|engine, output| engine.save_edit(&edit, output))
    }

    pub fn versions(&self) -> Json {
        to_json(&self.engine.versions())
    }

    #[wasm_bindgen(js_name = doubtAbout)]
    pub fn doubt_about(&mut self, file: &str) -> Json {
        to_json(&self.engine.doubt_about(file))
    }

    #[wasm_bindgen(js_name = linesOf)]
    pub fn lines_of(&self, paste: &str) -> Vec<String> {
        self.engine.lines_of(paste).into_iter().map(String::from).collect()
    }

    pub fn refuse(&mut self, reason: String) -> Json {
        self.reply(|engine, output| engine.resume(Answer::Refusal(reason), output))
    }

    pub fn abandon(&mut self) {
        self.engine.abandon();
    }

    #[wasm_bindgen(js_name = stopAnimation)]
    pub fn stop_animation(&mut self, moves_shown: usize) {
        self.engine.stop_animation(moves_shown);
    }

    pub fn view(&mut self) -> Json {
        let (snapshot, scene) = (self.engine.snapshot(), self.engine.scene());
        to_json(&json!({"snapshot": snapshot, "scene": scene, "prompt": self.engine.prompt()}))
    }

    /// Gives the line as far as the text that the words replace, since JavaScript does not count in bytes.
    pub fn complete(&self, line: &str) -> Json {
        let completion = self.engine.complete(line);
        to_json(
            &json!({"kept": line[..completion.start], "words": completion.words, "with_files": completion.with_files}),
        )
    }

    pub fn neighbours(&self, name: &str) -> Vec<String> {
        self.engine.neighbours(name)
    }

    /// For the build, which starts Python and runs this ahead of time.
    pub fn harness() -> String {
        PythonJob::SCRIPT.into()
    }

    pub fn quote(name: &str) -> String {
        Engine::quote(name)
    }

    #[wasm_bindgen(js_name = splitHarmless)]
    pub fn split_harmless(&self, line: &str) -> Json {
        to_json(&self.engine.split_harmless(line))
    }

    #[wasm_bindgen(js_name = kindOf)]
    pub fn kind_of(&self, file: &str) -> Json {
        to_json(&self.engine.kind_of(file))
    }

    #[wasm_bindgen(js_name = lessonText)]
    pub fn lesson_text(&self, name: &str) -> Json {
        match self.engine.lesson_text(name) {
            Ok(text) => to_json(&json!({"text": text})),
            Err(error) => to_json(&json!({"problem": error.to_string()})),
        }
    }

    /// Adds a file that the page has already, and so need not be told of.
    #[wasm_bindgen(js_name = putFile)]
    pub fn put_file(&self, name: &str, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.drive.files.write(Path::new(name), bytes)?)
    }

    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        self.drive.read(Path::new(name), usize::MAX).ok()
    }

    #[wasm_bindgen(js_name = takeChangedFiles)]
    pub fn take_changed_files(&self) -> Vec<String> {
        self.drive.take_changed()
    }

    #[wasm_bindgen(js_name = progressPath)]
    pub fn progress_path(&self) -> String {
        self.engine.progress_path().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns why it could not, if it could not.
    #[wasm_bindgen(js_name = mergeProgress)]
    pub fn merge_progress(&mut self, bytes: &[u8]) -> Option<String> {
        self.engine.merge_progress(bytes).err().map(|error| error.to_string())
    }

    /// The state, unless it is too large. Its graphs are then to be had from `graphKeys` and `graph`.
    pub fn export(&mut self) -> Option<Vec<u8>> {
        self.checkpoint = self.engine.export().ok()?;
        Some(std::mem::take(&mut self.checkpoint.state))
    }

    #[wasm_bindgen(js_name = graphKeys)]
    pub fn graph_keys(&self) -> Vec<String> {
        self.checkpoint.graphs.keys().cloned().collect()
    }

    pub fn graph(&self, key: &str) -> Option<Vec<u8>> {
        self.checkpoint.graphs.get(key).map(|bytes| bytes.to_vec())
    }

    /// Adds a graph for `restore` to use.
    #[wasm_bindgen(js_name = putGraph)]
    pub fn put_graph(&mut self, key: String, bytes: &[u8]) {
        self.checkpoint.graphs.insert(key, bytes.into());
    }

    pub fn restore(&mut self, state: Vec<u8>) -> Json {
        let checkpoint = Checkpoint { state, graphs: self.checkpoint.graphs.clone() };
        self.reply(|engine, output| engine.restore(checkpoint, output))
    }
}
