//! Files that are refused, and what the refusal says.

use super::*;

#[test]
fn a_bad_file_gets_its_line_and_the_cause() {
    let cases = [
        ("", "g: ", "no nodes"),
        ("source,target\n", "g: ", "no nodes"),
        ("{}", "g: ", "no nodes"),
        ("A,B\n\n# note\nC\nD,E", "g:4: ", "only `C`"),
        ("A,B\n,C", "g:2: ", "two names"),
        ("A,B\n\"C,D\nE,F\n", "g:2: ", "not closed"),
        ("A,B,\"x\nC,D\n", "g:1: ", "not closed"),
        ("cold\ncord\nword", "g:1: ", "graph ladder"),
        ("from to\nA B\nMay Pen B", "g:3: ", "quotes"),
        ("3\n2\n0 1", "g:2: ", "promises 2 edges"),
        ("3\n2\n0 1\n1 3", "g:4: ", "no room for `3`"),
        ("0 1 0\n1 0\n0 1 0", "g:2: ", "square"),
        ("0 1 0 1\n1 0 0 0\n0 1 0 0", "g:3: ", "3 rows"),
        ("0 5 0\n5 0 2\n0 2 0", "g:1: ", "not `5`"),
        (",A,B,C\nB,0,1,0\nA,1,0,0\nC,0,0,0", "g:2: ", "same order"),
        ("{\"A\": [\"B\"],\n \"B\": \"A\"}", "g:2: ", "not in a list"),
        ("{\"A\": [\"B\",\n null]}", "g:2: ", "name must be"),
        ("{\"A\": [\"B\"],\n \"B\": [", "g:2: ", "incomplete"),
        ("# roads\ng = {\n 'A': ['B']\n 'B': [],\n}", "g:4: ", "comma"),
        ("g = [\n ('A', 'B'),\n ('C',),\n]", "g:3: ", "two names"),
        ("g = [(1, 2)] + more", "g:1: ", "nothing more"),
        ("g = {1: [2]}\nh = {2: [1]}", "g: ", "`pick 2` for h on line 2"),
        (r#"{"kind": "game", "format": 1}"#, "g:1: ", "saved game"),
        ("<?xml version='1.0'?><gexf/>", "g: ", "other than GraphML"),
        ("graph TD\n A --> B", "g: ", "Mermaid"),
        ("{0: [(1, 2)], 1: [(2, 1)], 2: []}", "g:1: ", "which value"),
        ("[[(1, 5), (2, 9)], [(2, 7), (0, 1)], [(0, 1), (1, 1)]]", "g:1: ", "weights"),
        ("{'hut': (0, 1), 'well': (1, 1)}", "g:1: ", "drawing"),
        ("{0: [-0.5, 1], 1: [0, 1]}", "g:1: ", "drawing"),
        (r#"{"graph": {"directed": true, "nodes": [], "edges": [[1, 2]]}}"#, "g:1: ", "more than neighbours"),
        (r#"{"nodes": [{"id": 1}, {"id": 2}], "links": [[0, 1]]}"#, "g:1: ", "or places"),
        (r#"{"nodes": ["A", "B"], "links": [[0, 2]]}"#, "g:1: ", "from 0 to 1"),
        (r#"{"nodes": ["A", "A"], "links": [[0, 1]]}"#, "g:1: ", "called `A`"),
        (r#"{"directed": "true", "links": [[0, 1]]}"#, "g:1: ", "no quotes"),
        ("[[0 1 ... 0]\n ...\n [1 0 ... 0]]", "g:1: ", "savetxt"),
        ("A -> B -> C", "g:1: ", "more than one edge"),
        ("A -> B, C\nB -> C, D", "g:1: ", "more than one edge"),
        ("from,to\nA,B,C\nB,C", "g:2: ", "`as adjacency`"),
        ("#reggae,#ska\nmento,#reggae", "g:1: ", "quotes"),
        ("# is it directed or not?\nA B", "g:1: ", "`undirected`"),
        ("PK\u{3}\u{4}", "g: ", "workbook"),
    ];
    assert_refused(&cases);
    assert!(load_bytes(b"Ocho R\xedos,Negril").unwrap_err().to_string().contains("Save it as UTF-8"));
}

#[test]
fn two_readings_are_both_named_and_either_can_be_chosen() {
    use Format::*;
    for (text, formats) in [
        ("3 2\n0 1\n1 2", [Counted, Edges]),
        ("[[1, 2], [0, 2], [0, 1]]", [Adjacency, Edges]),
        ("0 1\n1 0", [Edges, Matrix]),
        ("A B C\nB C\nC A", [Edges, Adjacency]),
        ("0 1 2\n1 3 4\n2 5", [Edges, Adjacency]),
        ("Kingston Spanish Town\nSpanish Town May Pen", [Edges, Adjacency]),
    ] {
        let error = load_as(text, None).expect_err(text).to_string();
        for format in formats {
            assert!(error.contains(&format!("`as {}`", format.name())), "{text}: {error}");
            assert!(load_as(text, Some(format)).unwrap().understood.starts_with(format.description()));
        }
    }
}

#[test]
fn limits_keep_their_kind() {
    let long = "x".repeat(2_000);
    for text in
        [format!("A {long}"), format!("{{\"{long}\": []}}"), "[".repeat(100_000), "9999999999\n0".into()]
    {
        assert_eq!(load_as(&text, None).unwrap_err().kind, Kind::Limit);
    }
}

#[test]
fn every_reader_can_be_stopped() {
    let cancel = Cancel::when(|| true);
    for name in ["towns.json", "towns.json.gz", "towns.csv", "towns-cell.py", "counted.txt"] {
        assert_eq!(
            read(&fixture(name), name, GraphOptions::default(), &cancel).unwrap_err(),
            cancel.check().unwrap_err()
        );
    }
    assert_eq!(read_ladder(b"cold", "g", &cancel).unwrap_err().kind, Kind::Interrupted);
}
