//! `hanoi import`, and the draft on its way to a lesson that passes its check.

use base64::prelude::{BASE64_STANDARD, Engine};
use hanoi_shell::internals::probes::notebook_of;
use serde_json::json;

use crate::support::python::needs_python;
use crate::support::{Lab, assert_says, fixture};

const IMPORT: [&str; 4] = ["import", "lab.ipynb", "-o", "lab.md"];

fn sample(name: &str) -> String {
    String::from_utf8(fixture(&format!("labs/{name}"))).unwrap()
}

fn with_lab(name: &str) -> Lab {
    let lab = Lab::new();
    lab.write("lab.ipynb", notebook_of(&sample(&format!("{name}.cells"))));
    lab
}

#[test]
fn each_kind_of_lab_gives_its_draft() {
    for name in ["colab", "nbgrader", "otter"] {
        let lab = with_lab(name);
        let reply = lab.run(&IMPORT).succeeded().out;
        insta::assert_snapshot!(name, format!("{reply}\n{}", lab.read("lab.md")));
    }
}

#[test]
fn a_lab_with_its_solutions_passes_its_check_as_it_is() {
    needs_python!();
    for name in ["colab", "nbgrader", "otter"] {
        let lab = with_lab(name);
        lab.write("solved.py", if name == "colab" { sample("colab.solutions") } else { String::new() });
        lab.run(&IMPORT).succeeded();
        lab.run(&[&IMPORT[..], &["--solutions", "solved.py"]].concat()).succeeded();
        assert_eq!(lab.run(&["check", "--allow-python", "lab.md"]).succeeded().err, "");
    }
}

#[test]
fn check_fails_at_each_to_do_until_it_is_deleted() {
    let lab = Lab::new();
    lab.write("lab.ipynb", notebook_of("@@m\nHow many?\n@@c\nn = ...\ncheck_1(n)\n@@c\n!wget a.b/c.txt"));
    lab.run(&IMPORT).succeeded();
    let text = lab.read("lab.md");
    let complaints = lab.run(&["check", "lab.md"]).failed_with("To do").err;
    let marked = Vec::from_iter((1..).zip(text.lines()).filter(|(_, line)| line.starts_with("# TO DO")));
    assert_eq!(marked.len(), 2);
    for ((line, _), cell) in marked.iter().zip([2, 3]) {
        assert_says(&complaints, &format!("lab.md:{line}: To do (cell {cell})"));
    }
    lab.run(&["share", "lab.md", "-o", "lab.zip"]).failed_with("fails its check");
    let played = lab.run(&["run", "lab.md"]).succeeded().out;
    assert!(played.contains("How many?") && played.contains("not ready") && !played.contains("wget"));

    let without_block = &text[..text.find("```hanoi todo").unwrap()];
    lab.write("lab.md", without_block.replace(marked[0].1, "").replace("goal: value", "goal: value 3"));
    assert_says(&lab.run(&["check", "lab.md"]).succeeded().out, "1 task");
}

#[test]
fn an_edited_lesson_is_never_replaced() {
    let lab = with_lab("colab");
    lab.run(&IMPORT).succeeded();
    lab.run(&IMPORT).succeeded();
    let edited = lab.read("lab.md") + "\nMine.\n";
    lab.write("lab.md", &edited);
    lab.run(&IMPORT).failed_with("already exists");
    assert_eq!(lab.read("lab.md"), edited);
}

#[test]
fn what_is_no_lab_is_refused_and_nothing_is_written() {
    let whole = notebook_of("@@m\nOne\n@@m\nTwo");
    let in_r = json!({"cells": [], "nbformat": 4, "metadata": {"kernelspec": {"language": "R"}}});
    for (text, cause) in [
        ("# A lesson", "not a notebook"),
        (&whole[..whole.len() - 30], "cut short"),
        (&notebook_of("@@c\n"), "empty"),
        (&in_r.to_string(), "not in Python"),
        (&notebook_of(&"@@m\nx".repeat(2_001)), "2,000"),
    ] {
        let lab = Lab::new();
        lab.write("lab.ipynb", text).run(&IMPORT).failed_with(cause);
        assert!(!lab.path("lab.md").exists());
    }
}

#[test]
fn a_notebook_taken_for_a_lesson_is_told_to_be_imported() {
    let lab = with_lab("colab");
    for command in [&["check"][..], &["learn"], &["run"], &["present"], &["handout", "-o", "a.html"]] {
        lab.run(&[command, &["lab.ipynb"]].concat()).failed_with("hanoi import lab.ipynb");
    }
}

#[test]
fn images_become_files_beside_the_lesson() {
    let image = |filler: u8| [&b"\x89PNG"[..], &vec![filler; 2_000_000]].concat();
    let bundle = |filler| json!({"image/png": BASE64_STANDARD.encode(image(filler))});
    let cells = json!([
        {"cell_type": "markdown", "source": "![Pegs](attachment:a.png) ![](near.png) ![Key](../far.png)",
         "attachments": {"a.png": bundle(1)}},
        {"cell_type": "code", "source": "plt.plot([1])", "outputs": [{"data": bundle(2)}]},
    ]);
    let lab = Lab::new();
    lab.write("in/lab.ipynb", json!({"cells": cells, "nbformat": 4}).to_string());
    lab.write("in/near.png", image(3)).write("far.png", image(4));
    let reply = lab.run(&["import", "in/lab.ipynb", "-o", "lab.md"]).succeeded().out;
    assert_says(&reply, "3 images");
    assert_says(&reply, "\"Key\" was not copied");
    assert!(lab.read("lab.md").len() < 1_000);
    lab.run(&["handout", "lab.md", "-o", "lab.html"]).succeeded();
    assert_eq!(lab.read("lab.html").matches("src=\"data:image/png").count(), 3);
}

#[test]
fn an_embedded_image_is_its_caption_in_a_terminal_and_itself_in_a_handout() {
    let address = "data:image/gif;base64,R0lGODlhAQABAAAAACw=";
    let lab = Lab::new();
    lab.write("a.md", format!("![A stair]({address})\n\n<img src=\"{address}\">\n"));
    let shown = lab.run(&["run", "a.md"]).succeeded().out;
    assert!(shown.starts_with("A stair (an image)") && !shown.contains("R0lG"), "{shown}");
    lab.run(&["handout", "a.md", "-o", "a.html"]).succeeded();
    let page = lab.read("a.html");
    assert!(page.contains(&format!("<img src=\"{address}\"")) && page.matches("R0lG").count() == 1);
}
