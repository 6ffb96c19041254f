//! `hanoi handout`.

use std::fs;

use roxmltree::{Document, Node};

use crate::support::{Lab, Run, assert_says, in_project, main_as_xml};

const LESSON: &str = "# Two disks

Some *prose*. <!-- SECRET note -->

```hanoi
new 2
count 10
expect moves_needed = 1023
draw tree
```

```task
id: by-hand
ask: Move both disks to peg 2.
setup: new 2
goal: solved in 3
hint: SECRET hint
solution: move 0 1; move 0 2; move 1 2
```

```task
id: pick
ask: Which is odd?
option: 2*n*2
why: SECRET reason
option: `2n + 1`
goal: choice b
solution: answer b
```

```task
id: search
ask: Search from P.
setup: graph [('P', 'Q'), ('P', 'R')]
goal: quiz bfs P
solution: auto
```
";

impl Lab {
    fn with_lesson(text: &str) -> Lab {
        let lab = Lab::new();
        lab.write("lesson.md", text);
        lab
    }

    fn handout(&self, arguments: &[&str]) -> Run {
        self.run(&[&["handout"], arguments].concat())
    }

    fn page(&self, lesson: &str, flags: &[&str]) -> Page {
        self.handout(&[&[lesson, "-o", "page.html"], flags].concat()).succeeded();
        Page::read(self)
    }
}

struct Page(String);

impl Page {
    fn read(lab: &Lab) -> Page {
        Page(main_as_xml(&lab.read("page.html")))
    }

    fn document(&self) -> Document<'_> {
        Document::parse(&self.0).unwrap()
    }

    /// The text in each element of this name.
    fn texts(&self, tag: &str) -> Vec<String> {
        let text =
            |node: Node| node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect();
        self.document().descendants().filter(|node| node.has_tag_name(tag)).map(text).collect()
    }

    fn attributes(&self, name: &str) -> Vec<String> {
        self.document().descendants().filter_map(|node| node.attribute(name).map(String::from)).collect()
    }

    fn says(&self, text: &str) -> bool {
        self.texts("main")[0].contains(text)
    }
}

#[test]
fn a_page_has_the_prose_outputs_pictures_and_tasks() {
    let page = Lab::with_lesson(LESSON).page("lesson.md", &[]);
    assert_eq!((page.texts("h1"), page.texts("em")), (vec!["Two disks".into()], vec!["prose".into()]));
    assert!(page.texts("p").contains(&"count 10".into()) && page.says("1,023 moves") && !page.says("expect"));
    // The new board, the tree, the first task's board and the last task's graph.
    assert_eq!(page.texts("svg").len(), 4);
    assert_eq!(page.texts("li"), ["2*n*2", "2n + 1", "P: Q R", "Q: P", "R: P"]);
    let tasks = page.texts("section");
    assert!(tasks[0].contains("Move both disks to peg 2.") && tasks[0].contains("Your moves"));
    assert!(tasks[2].contains("P: Q R"));
    assert_eq!(page.texts("td"), ["1", "", "", "2", "", "", "3", "", ""]);
}

#[test]
fn answers_appear_only_when_asked_for() {
    let lab = Lab::with_lesson(LESSON);
    let (plain, key) = (lab.page("lesson.md", &[]), lab.page("lesson.md", &["--answers"]));
    for answer in ["SECRET hint", "SECRET reason", "move 0 1; move 0 2; move 1 2", "answer b"] {
        assert!(!plain.0.contains(answer) && key.says(answer), "{answer}");
    }
    assert_eq!(key.texts("td"), ["1", "P", "Q R", "2", "Q", "R", "3", "R", "-"]);
    assert!(!plain.0.contains("SECRET note") && !key.0.contains("SECRET note"));
}

#[test]
fn a_random_task_is_the_same_on_a_page_and_its_key_and_differs_by_student() {
    let lab = Lab::with_lesson(
        "```task\nid: t\nask: How far?\nsetup: graph random 12\ngoal: number of distance A B\nsolution: auto\n```\n",
    );
    let graph = |flags: &[&str]| lab.page("lesson.md", flags).texts("ul");
    assert_eq!(graph(&[]), graph(&["--answers"]));
    assert_eq!(graph(&["--student", "Ada"]), graph(&["--student", "Ada", "--answers"]));
    assert_ne!(graph(&["--student", "Ada"]), graph(&["--student", "Bo"]));
}

#[test]
fn text_from_lessons_and_graphs_stays_text() {
    let lab = Lab::with_lesson(
        "---\ntitle: </title><script>title</script>\n---\n\n<script>block</script>\n\n\
         A <b onclick=\"x\">tag</b>, [a](javascript:go), [b](JavaScript&#58;go), <javascript:go>, [c](data:text/html,x),\n\
         ![far](https://example.invalid/a.png), [near](https://example.invalid/) and \u{1b}[2J.\n\n\
         ```\"><script>\ncode\n```\n\n\
         ```hanoi\ngraph {'<script>node': ['</svg></pre>']}\ndraw graph\necho <script>echo\n```\n\n\
         ```task\nid: <script>id\nask: <script>ask\noption: <script>option\nwhy: <script>why\nhint: <script>hint\n\
         goal: choice a\nsolution: answer a # <script>solution\n```\n",
    );
    let page = lab.page("lesson.md", &["--answers"]);
    for place in ["title", "block", "node", "echo", "id", "ask", "option", "why", "hint", "solution"] {
        assert!(page.says(&format!("<script>{place}")), "{place}");
    }
    assert!(page.says("<b onclick=\"x\">") && page.says("far (https://example.invalid/a.png)"));
    let whole = lab.read("page.html");
    assert!(!whole.contains("<script") && !whole.contains('\u{1b}'));
    assert_eq!(page.attributes("href"), ["https://example.invalid/"]);
    assert!(page.attributes("src").is_empty() && page.attributes("onclick").is_empty());
}

#[test]
fn only_images_that_came_with_the_lesson_are_included() {
    let lab = Lab::with_lesson("");
    lab.write("unit/lesson.md", "![a](my%20own.svg) ![b](../outside.svg) ![c](lesson.md) ![d](missing.png)");
    lab.write("unit/my own.svg", "<svg></svg>");
    lab.write("outside.svg", "<svg></svg>");
    let stderr = lab.handout(&["unit/lesson.md", "-o", "page.html"]).succeeded().err;
    assert_eq!(stderr.matches("The image").count(), 3);
    let page = Page::read(&lab);
    assert_eq!(page.attributes("src"), ["data:image/svg+xml;base64,PHN2Zz48L3N2Zz4="]);
}

#[test]
fn a_file_of_another_kind_is_kept() {
    let lab = Lab::with_lesson(LESSON);
    lab.write("index.html", "<!DOCTYPE html>\n<p>Mine</p>");
    for name in ["lesson.md", "index.html"] {
        let before = lab.read(name);
        assert_eq!(lab.handout(&["lesson.md", "-o", name]).status, 1);
        assert_eq!(lab.read(name), before);
    }
}

#[test]
fn a_failing_lesson_names_its_line_and_writes_nothing() {
    for (lesson, place) in [
        ("```hanoi\nmove 1 2\n```\n", "lesson.md:2"),
        ("```hanoi\ndraw board board.svg\n```\n", "lesson.md:2"),
        ("```task\nid: t\nask: Seven?\ngoal: number 7\nsolution: answer 8\n```\n", "lesson.md:5"),
    ] {
        let lab = Lab::with_lesson(lesson);
        lab.handout(&["lesson.md", "-o", "page.html", "--answers"]).failed_with(place);
        assert!(!lab.path("page.html").exists() && !lab.path("board.svg").exists());
    }
}

#[test]
fn a_block_of_many_boards_goes_on_as_text() {
    let page = Lab::with_lesson("```hanoi\nfor n in 1 to 50: show\n```\n").page("lesson.md", &[]);
    assert_eq!((page.texts("svg").len(), page.0.matches("[==2==]").count()), (40, 10));
}

#[test]
fn every_lesson_of_the_course_makes_a_self_contained_page() {
    let lab = Lab::with_lesson("");
    for entry in fs::read_dir(in_project("lessons")).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            continue;
        }
        let page = lab.page(path.to_str().unwrap(), &["--answers"]);
        let tasks =
            fs::read_to_string(&path).unwrap().lines().filter(|line| line.ends_with("```task")).count();
        let tasks = if path.ends_with("15-final.md") { 3 } else { tasks };
        assert_eq!(page.texts("section").len(), tasks, "{path:?}");
        assert!(page.attributes("src").is_empty() && !lab.read("page.html").contains("url("), "{path:?}");
    }
}

#[test]
#[cfg_attr(not(unix), expect(unused_mut))]
fn nothing_from_outside_the_lessons_folder_is_copied_without_leave() {
    let lab = Lab::new();
    lab.write("marks.csv", "Ann,Ben\n").write("notes.hanoi", "echo private").write("week/own.csv", "A,B\n");
    let mut lessons = vec![
        "```hanoi\ngraph load own.csv\ngraph load ../marks.csv\n```\n",
        "```hanoi keep-going\nsource ../notes.hanoi\n```\n",
        "```task\nid: t\nask: How many?\nsetup: graph load ../marks.csv\ngoal: number 2\nsolution: auto\n```\n",
    ];
    #[cfg(unix)]
    {
        let scan = lab.write("scan.svg", "<svg></svg>").path("scan.svg");
        std::os::unix::fs::symlink(scan, lab.path("week/logo.svg")).unwrap();
        lessons.push("![A logo](logo.svg)\n");
    }
    for (number, lesson) in lessons.iter().enumerate() {
        let page = format!("{number}.html");
        lab.write("week/one.md", lesson)
            .run(&["handout", "week/one.md", "-o", &page])
            .failed_with("--allow-read");
        assert!(!lab.path(&page).exists());
        assert_eq!(lab.run(&["handout", "week/one.md", "-o", &page, "--allow-read"]).succeeded().err, "");
    }
    lab.write("week/one.md", lessons[2]);
    lab.run(&["handout", "week/one.md", "-o", "test.html", "--test"]).failed_with("marks.csv");

    let stale = format!("{}```output\n```\n", lessons[1]);
    lab.write("week/one.md", &stale).run(&["check", "--update", "week/one.md"]).failed_with("notes.hanoi");
    assert_eq!(lab.read("week/one.md"), stale);
    lab.run(&["check", "--update", "--allow-read", "week/one.md"]).succeeded();
    assert_says(&lab.read("week/one.md"), "private");
}
