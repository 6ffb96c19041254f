//! The many ways in which people write a graph.

use super::*;

#[test]
fn edge_lists() {
    assert_all(
        "A>B B>A+C C>B",
        &[
            "A B\nB C",
            "  A \t B\n\n# note\n% note\n// note\nB   C # note\n",
            "A B\nB\tC",
            "A , B\nB,\tC,\n",
            "\"A\",B # note\nB,C",
            "A|B\nB|C",
            "A B 2,5\nB C 3,5",
            "A B {'weight': 1, 'k': 2}\nB C {}",
            "A -> B\nB -- C 4",
            "A,B\nB,A\nB,C\nA,B",
            "Node 1,Node 2\nA,B\nB,C",
            "Node 1 Node 2\nA B\nB C",
            "u v\nA B\nB C",
            "town_a\ttown_b\nA\tB\nB\tC",
            "FromNodeId ToNodeId\nA B\nB C",
            "Here,There,km\nA,B,1\nB,C,2",
            ",target,source\n0,B,A\n1,C,B",
            ",,\n,From,To\n,A,B\n,B,C",
            "sep=;\nFrom;To\nA;B\nFrom;To\nB;C",
            "Roads, week 4\nBy: Ann\n\nsource,target\nA,B\nB,C",
            "Roads for week 4\nA B\nB C",
            "Roads\nA,B\nB,C",
            "source,target,remark\n\"A\",B,\"steep,\nnarrow\"\nB,\"C\",",
            "From;To;seen\nA;B\n;;yes\nB;C",
            "```csv\nA,B\nB,C\n```\n",
            "```python\n[('A', 'B'), ('B', 'C')]\n```",
            "3 2\nA B\nB C",
            "[['A', 'B'], ['B', 'C']]",
            "2way = [('A', 'B'), ('B', 'C')]",
            "roads := [('A', 'B'), ('B', 'C')]",
            "[('A', 'B', 2), ('B', 'C', {'w': 1})]",
            r#"{"nodes": [{"id": "A"}], "links": [{"source": "A", "target": "B"}, {"source": "B", "target": "C"}]}"#,
            "import x\nnodes = ['A']\nedges = [('A', 'B'),\n  ('B', 'C')]\nqueue = [start]\nprint(edges)",
        ],
    );
}

#[test]
fn names_that_look_like_headings_are_kept() {
    assert_all("v1>v2 v2>v1 v3>v4 v4>v3", &["v1,v2\nv3,v4"]);
    assert_all("start>end+x end>start x>start", &["start end\nstart x"]);
    assert_all("A>B B>A C>D D>C", &["A B\nC D"]);
    assert!(loaded("Here,There\nA,B\nB,C").notes[0].contains("If it is a heading"));
}

#[test]
fn a_copy_of_the_header_is_an_edge_if_its_names_are_nodes_anywhere() {
    let text = format!("from,to\nfrom,to\n{}to,A", "A,B\n".repeat(2_000));
    assert_eq!(outline(&loaded(&text).graph), "from>to to>from+A A>B+to B>A");
}

#[test]
fn names_that_look_alike_are_pointed_out() {
    for slip in ["KINGSTON", "Kingston.", "Ｋingston"] {
        assert!(loaded(&format!("Kingston,A\nA,{slip}")).notes[0].contains("look alike"));
    }
}

#[test]
fn quoted_names() {
    assert_all(
        "a, b>c d c d>a, b",
        &[
            "\"a, b\",c d",
            "\"a, b\", \"c d\"",
            "“a, b”,“c d”",
            "'a, b' 'c d'",
            "\"a, b\"  \"c d\"",
            "a, b;c d",
        ],
    );
    assert_all("c d>a, b a, b>c d", &["c d, \"a, b\"", "\"c d\", \"a, b\" # note"]);
    assert_all("'s-Gravenhage>Room #4 Room #4>'s-Gravenhage", &["'s-Gravenhage,Room #4"]);
}

#[test]
fn neighbor_lists() {
    assert_all(
        "B>í+1 1> í>",
        &[
            r#"{"B": ["i\u0301"], "1": [], "B": [1, "\u00ed"]}"#,
            "{'B': {'í': 2, 1: 3}, 1: set()}",
            "{“B”: [(“í”, 2), 1], 1: None}",
            "My graph\nB: í 1\n1:",
        ],
    );
    assert_eq!(outline(&load_as("A B C\nB\nC A", Some(Format::Adjacency)).unwrap().graph), "A>B+C B> C>A");
}

fn typed(text: &str) -> Result<String> {
    load_with(text, GraphOptions { is_typed: true, ..GraphOptions::default() })
        .map(|loaded| outline(&loaded.graph))
}

#[test]
fn a_typed_graph_may_be_as_loose_as_an_answer() {
    for text in [
        "{A: [B, C], B: [A], C: [A]}",
        "g = {A: [B, 'C'], 'B': [A], C: [A]}",
        "{A: [B C]; B: (A) C: {A}}",
        "{A: BC, B: A, C: A}",
        "A: [B, C], B: [A], C: [A]",
        "{A: [B, C], # two\n B: [A]\n C: set([A])}",
        "[(A, B), (A, C)]",
        "(A B) (A C)",
    ] {
        assert_eq!(typed(text).as_deref(), Ok("A>B+C B>A C>A"), "{text}");
    }
    assert_eq!(
        typed("{O'Hare: [May Pen], May Pen: [1.5, 0]}").unwrap(),
        "O'Hare>May Pen May Pen>1.5+0 1.5> 0>"
    );
}

#[test]
fn code_is_never_taken_for_typed_names() {
    for text in [
        "{0: [x for x in y]}",
        "{0: [1, x if y else z]}",
        "{x: [y] for x in z}",
        "[(a, b) for a in c]",
        "g = {0: [x for x in y]}",
        "{0: [f(1)]}",
        "{0: [a[1]]}",
        "{0: [1] + [2]}",
        "{0: [n - 1], 1: []}",
        "{0: [1, ...]}",
        "{A: [B C]}",
        "{A: [B C, A], B: [], C: []}",
        "{A: 1, B: 2}",
        "import x\ng = {a: [b]}",
    ] {
        assert_eq!(typed(text).expect_err(text).kind, Kind::BadFile, "{text}");
    }
    assert_eq!(typed("A = 'x'\ng = {A: ['y']}").unwrap(), "x>y y>");
    assert_refused(&[("g = {A: [B]}", "g:1: ", "no quotes"), ("{A: [B]}", "g:1: ", "no quotes")]);
}

#[test]
fn a_slip_in_a_typed_graph_never_makes_a_node() {
    for (text, words) in [
        ("{'A': ['B', C'], 'B': ['A']}", "no quotes"),
        ("{A': ['B'], 'B': ['A']}", "no quotes"),
        ("{A: [B'], B: [A]}", "no partner"),
        ("{'A': [f'B']}", "`f` before it"),
        ("{u'A': [u'B'], u'B': [u'A'] u'C': [u'A']}", "a comma"),
        ("{1: [2. 3], 2: [1]}", "one name or several"),
        ("{1: [2. 3, 4], 2: [1]}", "one name or several"),
        ("[[0, 1], [1, O]]", "among numbers"),
        ("{'A': range(3)}", "what `range` gives"),
    ] {
        let error = typed(text).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
    assert_eq!(typed("{A: [1, 2]}").unwrap(), "A>1+2 1> 2>");
}

#[test]
fn counted_lists() {
    assert_all("1>3 2> 3>1", &["3\n1\n1 3", "3 1\n1 3 9", "3\n1 3", "Roads\n3,\n1,\n1,3"]);
    assert_eq!(outline(&load_as("3 1\n0 1", Some(Format::Counted)).unwrap().graph), "0>1 1>0 2>");
    assert!(loaded("4 3\n0 1\n1 2").notes[0].contains("would promise 3 edges"));
}

#[test]
fn matrices() {
    assert_all(
        "0>1 1>0+2 2>",
        &[
            "0 1 0\n1 0 1\n0 0 0",
            "3\n0 1 0\n1 0 1\n0 0 0",
            "010\n101\n000",
            "0.0,1.0,0.0\n1.0,0.0,1.0\n0.0,0.0,0.0",
            ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,0,0",
            "m = [[0, 1, 0], [True, False, True], [0, 0, 0]]",
        ],
    );
    assert_all(
        "A>B B>A+C C>",
        &[
            "  A B C\nA 0 1 0\nB 1 0 1\nC 0 0 0",
            "A,B,C\n0,1,0\n1,0,1\n0,0,0",
            "A 0 1 0\nB 1 0 1\nC 0 0 0",
            "Roads;;;\ntown;A;B;C\nA;0;1;0\nB;1;0;1\nC;0;0;0",
            ",A,B,C\nA,,1,\nB,1,,1\nC,,,",
        ],
    );
}

#[test]
fn directed_applies_to_listed_edges() {
    for text in ["0 1\n1 2", "[(0, 1), (1, 2)]", "3\n2\n0 1\n1 2"] {
        let options = GraphOptions { directed: Some(true), ..GraphOptions::default() };
        assert_eq!(
            outline(&read(text.as_bytes(), "g", options, &Cancel::default()).unwrap().graph),
            "0>1 1>2 2>"
        );
    }
}

#[test]
fn undirected_adds_every_way_back() {
    let options = GraphOptions { directed: Some(false), ..GraphOptions::default() };
    for text in ["{0: [1], 1: [2]}", "digraph { 0 -> 1 -> 2 }", "# Directed graph\n0 1\n1 2", "010\n001\n000"]
    {
        assert_eq!(
            sorted_lists(&load_with(text, options).unwrap().graph),
            sorted_lists(&loaded("0 1\n1 2").graph)
        );
    }
}

#[test]
fn a_table_that_says_it_is_directed_is() {
    assert_all(
        "A>B B>C C>",
        &[
            "# Directed graph (each unordered pair of nodes is saved once): x.txt\n# FromNodeId\tToNodeId\nA\tB\nB\tC",
            "% asym unweighted\nA B\nB C",
            "Roads (directed)\nfrom,to\nA,B\nB,C",
            "A,B,Directed\nB,C,Directed",
            "from,to,directed\nA,B,TRUE\nB,C,1",
            "Zdroj,Cíl,Typ\nA,B,Řízené\nB,C,Řízené",
            "源,目标,类型\nA,B,有向的\nB,C,有向的",
            "Source,Target,Тип\nA,B,Ориентированное\nB,C,Ориентированное",
        ],
    );
    assert_all(
        "A>B B>C C>B",
        &["from,to,type\nA,B,Directed\nB,C,ferry", "Ursprung;Ziel;Typ\nA;B;Gerichtet\nB;C;Ungerichtet"],
    );
    assert_all(
        "A>B B>A",
        &[
            "# Undirected graph\nA B",
            "# not directed\nA B",
            "# films directed by one person\nA B",
            "from,to,type\nA,B,ferry",
        ],
    );
}

#[test]
fn tuples_are_names_where_the_keys_are() {
    assert_all(
        "(0, 'a')>(1, 2) (1, 2)>",
        &["{(0, 'a'): [(1, 2)]}", "{(0,'a'): [((1,2), 7)]}", "{(0, 'a'): {(1, 2): 7}}"],
    );
    assert_all("(0, 0)>(0, 1) (0, 1)>(0, 0)", &["[((0, 0), (0, 1))]"]);
    assert_all("nodes>edges edges>", &[r#"{"nodes": ["edges"], "edges": []}"#]);
}

#[test]
fn a_ladder_joins_words_that_differ_in_one_letter() {
    let words = "* list\nCold+1\ncord 2\n\ncold\ncolds\ncôld\n42\nword";
    let ladder = read_ladder(words.as_bytes(), "g", &Cancel::default()).unwrap();
    assert_eq!(outline(&ladder.graph), "Cold>cord+côld cord>Cold+word colds> côld>Cold word>cord");
}
