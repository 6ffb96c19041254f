//! A shared notebook, run as the module runs one. `python/tests/test_lab.py` does it under a real kernel.

use serde_json::{Value, json};

use super::{Lab, fixture};
use crate::notebook::Cells;

pub struct LabNotebook {
    pub file: Value,
    kernel: Cells,
    machine: Lab,
}

impl Lab {
    /// A lab that holds `sums.md`.
    pub fn with_sums() -> Lab {
        let lab = Lab::new();
        lab.write("sums.md", fixture("stored/notebook-1.md"));
        lab
    }
}

pub fn source_of(cell: &Value) -> String {
    match &cell["source"] {
        Value::Array(lines) => lines.iter().map(|line| line.as_str().unwrap()).collect(),
        whole => whole.as_str().unwrap().into(),
    }
}

impl LabNotebook {
    /// On a machine of its own, with its first cell run.
    pub fn of(lesson: &str, teacher: &Lab, name: &str) -> LabNotebook {
        teacher.run(&["share", lesson, "-o", "shared.ipynb"]).succeeded();
        let (file, machine) = (serde_json::from_str(&teacher.read("shared.ipynb")).unwrap(), Lab::new());
        let mut notebook = LabNotebook { file, kernel: Cells::open(&machine), machine };
        notebook.start(name, false);
        notebook
    }

    pub fn restart_kernel(&mut self) {
        self.kernel = Cells::open(&self.machine);
    }

    pub fn replace_machine(&mut self) {
        let machine = Lab::new();
        self.kernel = Cells::open(&machine);
        self.machine = machine;
    }

    pub fn type_name(&mut self, name: &str) {
        let old = source_of(&self.file["cells"][1]);
        let line = old.lines().find(|line| line.starts_with("my_name")).unwrap();
        self.file["cells"][1]["source"] = old.replace(line, &format!("my_name = {}", json!(name))).into();
    }

    /// Returns what the first cell says.
    pub fn start(&mut self, name: &str, can_read_itself: bool) -> String {
        let saved = can_read_itself.then(|| self.file.to_string());
        self.type_name(name);
        let lesson = source_of(&self.file["cells"][1]);
        let reply = self.kernel.ask(json!({"lab": {"name": name, "lesson": lesson, "saved": saved}}));
        show(&reply, &mut self.file["cells"][1])
    }

    pub fn cells(&mut self) -> &mut Vec<Value> {
        self.file["cells"].as_array_mut().unwrap()
    }

    pub fn cell(&mut self, task: &str) -> &mut Value {
        let check = format!("lab.check(\"{task}\"");
        self.cells().iter_mut().find(|cell| source_of(cell).contains(&check)).unwrap()
    }

    pub fn write(&mut self, task: &str, work: &str) {
        self.cell(task)["source"] = format!("{work}\nlab.check(\"{task}\")").into();
    }

    /// After the cells of helpers. Returns what it says.
    pub fn run(&mut self, task: &str) -> String {
        self.run_computing(task, None)
    }

    /// With what Python made of its `answer`.
    pub fn run_computing(&mut self, task: &str, answer: Option<&str>) -> String {
        let source = source_of(self.cell(task));
        let earlier =
            Vec::from_iter(self.cells().iter().map(source_of).filter(|text| text.starts_with("# Given")));
        let reply =
            self.kernel.ask(json!({"lab_cell": {"source": source, "answer": answer, "earlier": earlier}}));
        show(&reply, self.cell(task))
    }

    pub fn check(&mut self, task: &str, work: &str) -> String {
        self.write(task, work);
        self.run(task)
    }

    pub fn answer(&mut self, task: &str, text: impl std::fmt::Display) -> String {
        self.check(task, &format!("answer = \"\"\"\n{text}\n\"\"\""))
    }

    pub fn clear_outputs(&mut self) {
        for cell in self.cells().iter_mut().filter(|cell| cell["cell_type"] == "code") {
            cell["outputs"] = json!([]);
        }
    }

    pub fn add_cell(&mut self, kind: &str, source: &str) {
        self.cells().push(json!({"cell_type": kind, "source": source}));
    }
}

fn words_of(reply: &Value) -> String {
    reply["text"].as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Makes a reply the cell's output, and returns what it says.
fn show(reply: &Value, cell: &mut Value) -> String {
    cell["outputs"] = json!([{"output_type": "display_data", "data": {"text/html": reply["html"]}}]);
    words_of(reply)
}
