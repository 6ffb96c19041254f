//! What the report says of a class's code.

use serde_json::{Value, json};

use crate::support::python::needs_python;
use crate::support::{Lab, assert_has, assert_says};

const LESSON: &str = "---\nid: hw\n---\n\n\
    ```task\nid: total\nask: Write `total(xs)`.\ngoal: function total\nhidden: total([100] * 1)\n```\n\n\
    ```python starter\ndef total(xs):\n    ...\n```\n\n\
    ```python given\nZERO = 0\n```\n\n\
    ```python solution\ndef total(xs):\n    return xs[0] + total(xs[1:]) if xs else 0\n```\n\n\
    ```python judge\ndef inputs(size, random):\n    return ([random.randint(2, 9) for _ in range(size)],)\n```\n";

/// Three share a fault in the step, and two one in the base case, each in their own words. No mistake has a name.
const CLASS: [(&str, &str); 8] = [
    (
        "Ann Lee",
        "def total(xs):  # by Ann Lee\n    anns = xs[1:]\n    return xs[0] * total(anns) if xs else 0\n",
    ),
    (
        "Ben Okafor",
        "def total(ben):\n    '''Ben Okafor'''\n    if not ben:\n        return 0\n    return total(ben[1:]) * ben[0]\n",
    ),
    ("Cy Wu", "def total(cy_list):\n    return cy_list[-1] * total(cy_list[:-1]) if cy_list else 0\n"),
    ("Dee Hall", "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 1\n"),
    (
        "Eve Stone",
        "def total(xs):\n    if len(xs) == 0:\n        return 1\n    return total(xs[1:]) + xs[0]\n",
    ),
    ("Fay Reid", "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 5\n"),
    ("Gus Bell", "def total(xs):\n    ...\n"),
    ("Hal Young", "def total(xs):\n    return min(xs[0], 9) + total(xs[1:]) if xs else 0\n"),
];

fn class() -> Lab {
    let lab = Lab::new();
    lab.write("hw.md", LESSON);
    std::fs::create_dir(lab.path("class")).unwrap();
    for (seed, (name, code)) in CLASS.iter().enumerate() {
        lab.write("code.py", code);
        let learning = ["learn", "hw.md", "--allow-python", "--student", name, "--seed", &seed.to_string()];
        lab.pipe(&learning, "python code.py\nsubmit\n").succeeded();
        lab.run(&["handin", "--student", name, "--name", name, "-o", &format!("class/{seed}.json")])
            .succeeded();
    }
    lab
}

fn groups(result: &Value) -> Vec<(u64, &str)> {
    let groups = result["tasks"][0]["code"].as_array().unwrap().iter();
    groups.map(|group| (group["times"].as_u64().unwrap(), group["blame"].as_str().unwrap())).collect()
}

#[test]
fn code_is_grouped_by_blame_and_behaviour_and_the_card_names_nobody() {
    needs_python!();
    let lab = class();
    let recorded = &lab.grade(&["--json", "class"]).lines()[0];
    assert_eq!(groups(recorded), [(3, "step"), (2, "base"), (1, "base")]);
    assert_has(&recorded["tasks"][0]["code"][1], json!({"case": "total([])", "mistake": null}));
    assert_has(&recorded["tasks"][0], json!({"commonest_wrong": "the step gets it wrong", "times": 3}));
    assert_has(&recorded["students"][7], json!({"done": 1, "own_record": true}));
    assert_has(&recorded["students"][0], json!({"done": 0, "own_record": false}));

    lab.grade(&["-o", "report.html", "class"]).succeeded();
    let report = lab.read("report.html");
    let card = report.split("<h2>").nth(1).unwrap();
    for said in [
        "3 students</b>: the step gets it wrong",
        "returns <code>0</code>, and should return",
        "is still wrong",
        " * total(",
    ] {
        assert_says(&card.replace("[1:]) * ", " * total("), said);
    }
    let words = Vec::from_iter(card.split(|mark: char| !mark.is_alphabetic()).map(str::to_lowercase));
    for name in CLASS.iter().flat_map(|(name, _)| name.split(' ')).chain(["anns"]) {
        assert!(!words.contains(&name.to_lowercase()), "{name} in {card}");
    }
    assert!(!card.contains("    ..."), "{card}");
    assert_eq!(report.matches("<em>own record</em>").count(), 1);

    let rerun = &lab.grade(&["--json", "--allow-python", "class"]).lines()[0];
    assert_eq!(groups(rerun), [(3, "step"), (2, "base"), (1, "base"), (1, "step")]);
    assert_has(&rerun["students"][7], json!({"done": 0, "own_record": false}));
}
