//! `draw`, as text and as SVG.

use roxmltree::{Document, Node};
use serde_json::json;

use crate::support::Lab;

impl Lab {
    /// `commands` ends with a `draw` that lacks its file.
    fn svg(&self, commands: &str) -> Svg {
        self.text(&format!("{commands} out.svg"));
        let svg = Svg(self.read("out.svg"));
        assert!(svg.document().root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        assert!(!svg.0.contains("NaN") && !svg.0.contains("inf\""), "{commands}");
        svg
    }
}

struct Svg(String);

impl Svg {
    fn document(&self) -> Document<'_> {
        Document::parse(&self.0).unwrap()
    }

    fn each<T>(&self, pick: impl Fn(Node) -> Option<T>) -> Vec<T> {
        self.document().descendants().filter_map(pick).collect()
    }

    fn count(&self, class: &str) -> usize {
        self.each(|node| node.attribute("class").filter(|found| *found == class).map(drop)).len()
    }

    fn texts(&self) -> Vec<String> {
        self.each(|node| node.has_tag_name("text").then(|| node.text().unwrap_or_default().to_string()))
    }

    /// The names of the nodes of one class.
    fn names(&self, class: &str) -> Vec<String> {
        let without_mark = |title: String| title.split(", step ").next().unwrap().to_string();
        self.titles(class).into_iter().map(without_mark).collect()
    }

    /// What a screen reader says for each of them.
    fn titles(&self, class: &str) -> Vec<String> {
        self.each(|node| {
            let title = node.prev_sibling_element().filter(|_| node.attribute("class") == Some(class))?;
            Some(title.text()?.to_string())
        })
    }

    fn boxes(&self) -> Vec<RoundedBox> {
        self.each(|node| {
            node.attribute("class").filter(|class| node.has_tag_name("rect") && *class != "disk")?;
            let [x, y, width, height, radius] = ["x", "y", "width", "height", "rx"]
                .map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap());
            let straight_sides = [(x + radius, x + width - radius), (y + radius, y + height - radius)];
            Some(RoundedBox { straight_sides, radius })
        })
    }
}

struct RoundedBox {
    /// Where they begin and end, across and down. A circle's have no length.
    straight_sides: [(f64, f64); 2],
    radius: f64,
}

impl RoundedBox {
    fn is_clear_of(&self, other: &RoundedBox) -> bool {
        let [across, down] = [0, 1].map(|axis| {
            let ((start, end), (other_start, other_end)) =
                (self.straight_sides[axis], other.straight_sides[axis]);
            (start - other_end).max(other_start - end).max(0.0)
        });
        across.hypot(down) > self.radius + other.radius
    }
}

#[test]
fn a_board_of_any_size_has_every_disk_and_stays_compact() {
    let lab = Lab::new();
    for disks in [0, 1, 3, 12, 64, 1000] {
        let svg = lab.svg(&format!("new {disks}; draw board"));
        assert_eq!(svg.count("disk"), disks);
        assert!(svg.document().root_element().attribute("height").unwrap().parse::<f64>().unwrap() < 520.0);
    }
    assert!(lab.svg("move 0 1; draw board").texts().contains(&"1 move made. Position: \"12 0 -\"".into()));
}

#[test]
fn the_tree_marks_the_present_call_and_folds_finished_ones() {
    let lab = Lab::new();
    assert_eq!(lab.svg("draw tree").names("node").len(), 7);
    let svg = lab.svg("trace solve; step 12; draw tree");
    assert_eq!(svg.names("marked"), ["tower(2, 1, 2)"]);
    assert_eq!(svg.names("quiet"), ["tower(2, 0, 1)", "disk 2: peg 0 -> peg 2"]);
    assert_eq!(lab.svg("trace bfs A H; step 2; draw tree").names("marked"), ["B"]);
    assert!(lab.svg("new 1000; step 2^900; draw tree").boxes().len() < 30);
}

#[test]
fn the_triangle_has_every_position_and_marks_the_live_one() {
    let lab = Lab::new();
    let svg = lab.svg("move 0 1; graph hanoi 3; draw graph");
    assert_eq!((svg.titles("marked"), svg.count("node")), (vec!["12 0 -, where the board is".into()], 26));
    let svg = lab.svg("new 7; graph hanoi 7; draw graph");
    assert_eq!((svg.count("marked"), svg.count("dot accent"), svg.count("dot")), (1, 1, 2186));
    assert_eq!(lab.svg("graph hanoi 2; draw graph").count("marked"), 0);
}

#[test]
fn a_small_triangle_is_drawn_as_text() {
    let lab = Lab::new();
    let triangle = r"
                01/-/-
                 /   \
            1/-/0  = [1/0/-]
            /             \
       -/1/0               -/0/1
       /   \               /   \
 -/01/-  =  0/1/-  =  0/-/1  = -/-/01
";
    assert!(lab.text("new 2; move 0 1; graph hanoi 2; draw graph").contains(triangle));
    let three = lab.text("draw graph");
    assert!(three.contains("[012/-/-]") && three.lines().all(|line| line.len() <= 80));
    for commands in ["new 4; draw graph", "style words; draw graph"] {
        assert!(lab.text(commands).contains("`draw graph graph.svg`"));
    }
}

#[test]
fn only_directed_graphs_have_arrows() {
    let lab = Lab::new();
    assert_eq!(lab.svg("graph example; draw graph").count("arrow"), 0);
    assert_eq!(lab.svg("graph {'a': ['a', 'b'], 'b': ['a', 'c']}; draw graph").count("arrow"), 4);
}

#[test]
fn a_path_is_marked_in_its_graph_or_among_its_neighbours() {
    let lab = Lab::new();
    let svg = lab.svg("path A H; draw path");
    assert_eq!(svg.names("marked"), ["A", "B", "D", "H", "I"]);
    assert_eq!(svg.titles("marked")[3], "H, step 4 of the path");
    assert_eq!(svg.count("node"), 4);

    let svg = lab.svg("path Jamaica algorithms; draw path");
    assert_eq!(json!(svg.names("marked")), lab.last("path Jamaica algorithms")["path"]);
    assert!(svg.names("quiet").contains(&"Barbados".into()));

    for search in ["path", "bfs"] {
        let svg = lab.svg(&format!("{search} 2/-/01 01/-/2; draw path"));
        assert_eq!((svg.count("marked"), svg.count("node")), (6, 21));
    }
    let svg = lab.svg("path 0-63/-/- -/-/0-63; draw path");
    assert!(svg.texts().contains(&"18,446,744,073,709,551,605 steps".into()));
    assert_eq!(lab.svg("path cat cat; draw path").names("marked"), ["cat"]);
}

#[test]
fn no_two_nodes_overlap() {
    let lab = Lab::new();
    let long = |number: usize| format!("{} {number}", "Wide name ".repeat(number % 9));
    lab.write("star.json", json!({ "hub": (0..149).map(long).collect::<Vec<_>>() }).to_string());
    for commands in [
        "graph load star.json; draw graph",
        "graph load star.json; trace bfs hub; step; draw tree",
        "graph random 26; draw graph",
        "new 4; draw graph",
        "new 5; step 40; draw tree",
        "trace dfs cat; step 60; draw tree",
        "path Jamaican billionaire; draw path",
    ] {
        let boxes = lab.svg(commands).boxes();
        assert!(boxes.len() > 10);
        for (index, one) in boxes.iter().enumerate() {
            assert!(boxes[..index].iter().all(|other| one.is_clear_of(other)), "{commands}");
        }
    }
}

#[test]
fn names_stay_text() {
    let lab = Lab::new();
    let graph =
        json!({ "<script>": ["a&b\"']]>"], "a&b\"']]>": ["\u{1b}[2J"], "\u{1b}[2J": ["\u{ffff}", ""] });
    lab.write("odd.json", graph.to_string());
    for picture in
        ["draw graph", "path <script> \u{ffff}; draw path", "trace bfs <script>; finish; draw tree"]
    {
        let commands = format!("graph load odd.json; {picture}");
        let svg = lab.svg(&commands);
        for name in ["<script>", "a&b\"']]>", r"\u{1b}[2J", r"\u{ffff}"] {
            assert!(svg.texts().contains(&name.into()), "{name} in {picture}");
        }
        assert!(!svg.0.contains("<script") && !lab.text(&commands).contains('\u{1b}'));
    }
}

#[test]
fn json_names_the_picture_and_the_file() {
    let lab = Lab::new();
    assert_eq!(lab.last("draw tree"), json!({ "ok": true, "picture": "tree", "file": null }));
    assert_eq!(
        lab.last("draw board my board.SVG"),
        json!({ "ok": true, "picture": "board", "file": "my board.SVG" })
    );
}

#[test]
fn a_refused_picture_writes_nothing() {
    let lab = Lab::new();
    for (commands, kind) in [
        ("graph words; draw graph out.svg", "limit"),
        ("graph hanoi 8; draw graph out.svg", "limit"),
        ("draw path out.svg", "state"),
        ("path A E; draw path out.svg", "state"),
        ("draw board out.png", "syntax"),
        ("draw board missing/out.svg", "io"),
    ] {
        assert_eq!(lab.error(commands)["kind"], kind, "{commands}");
        assert!(!lab.path("out.svg").exists() && !lab.path("out.png").exists());
    }
}

#[test]
fn only_our_own_pictures_are_replaced() {
    let lab = Lab::new();
    let artwork = r#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="5"/></svg>"#;
    lab.write("art.svg", artwork);
    assert_eq!(lab.error("draw board art.svg")["kind"], "io");
    assert_eq!(lab.read("art.svg"), artwork);
    assert_eq!(lab.svg("draw tree out.svg; draw board").count("disk"), 3);
}

#[test]
fn a_lesson_draws_to_a_file_only_when_allowed() {
    let lab = Lab::new();
    lab.write("lesson.md", "```hanoi\ndraw board out.svg\n```\n");
    lab.run(&["run", "lesson.md"]).failed_with("--allow-write");
    assert!(!lab.path("out.svg").exists());
    lab.run(&["run", "lesson.md", "--allow-write"]).succeeded();
    assert_eq!(Svg(lab.read("out.svg")).count("disk"), 3);
}

#[test]
fn the_parts_of_a_picture_say_what_they_stand_for() {
    let lab = Lab::new();
    let values =
        |commands: &str, name: &str| lab.svg(commands).each(|node| node.attribute(name).map(String::from));
    assert_eq!(values("move 0 1; draw board", "data-peg"), ["0", "1", "2"]);
    assert_eq!(values("move 0 1; draw board", "data-disk"), ["2", "1", "0"]);
    assert_eq!(values("graph {'a\"<b': ['c']}; draw graph", "data-node"), ["a\"<b", "c"]);
    assert_eq!(values("graph {'a': ['c']}; draw graph", "data-to"), ["c"]);
    assert_eq!(values("graph hanoi 1; draw graph", "data-node"), ["0 - -", "- 0 -", "- - 0"]);
    assert_eq!(values("new 2; draw tree", "data-call"), ["1", "2", "6"]);
    assert_eq!(values("new 2; draw tree", "data-move"), ["5"]);
}
