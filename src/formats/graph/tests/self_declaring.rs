//! Formats that say what they are.

use super::*;

#[test]
fn dot() {
    assert_all(
        "a>b+c b>d c>d d>",
        &[
            "digraph{a->{b c}->d}",
            "/* roads */ strict DiGraph \"my roads\" {\n rankdir=LR // note\n a:n -> b, c [label=<<b>x</b>>, w=-1.5];\n\
             edge [color=red]\n subgraph s { b; c } -> \"\" + \"d\" };",
            "# 1 \"roads.dot\"\ndigraph { a -> b [label=\"say \\\"]\\\"\"] a -> c; b -> d; c -> d }",
        ],
    );
    assert_all("1>2.5 2.5>1", &["graph { 1--2.5 }"]);
}

#[test]
fn labels_name_the_nodes_unless_two_are_the_same() {
    let graphml = |labels: [&str; 2]| {
        format!(
            "<graphml><key id='k' for='node' attr.name='name'/><graph edgedefault='undirected'>\
             <edge source='n0' target='n1' directed='true'/><node id='n0'><data key='k'>{}</data></node>\
             <node id='n1'><data key='y'><y:NodeLabel>{}<y:More/></y:NodeLabel></data></node></graph></graphml>",
            labels[0], labels[1]
        )
    };
    assert_all(
        "R&B>ska ska>",
        &[
            &graphml(["R&amp;B", "ska"]),
            "Creator \"x\"\ngraph\n[\n directed 1 # note\n edge [ source 7 target 8 ]\n\
             node [ id 7 label \"R&amp;B\" graphics [ x 1.5 ] ] node [ id 8 label \"ska\" ] ]",
            "% note\n*Network music\n*vertices 2\n1 \"R&B\" 0.1 0.2\n2 ska\n*Arcs :1 \"led to\"\n1 2 1.0\n*Edges",
            "*Vertices 2\n1 R&B\n2 ska\n*Arcslist\n1 2",
            "*Vertices 2\n1 R&B\n2 ska\n*Matrix\n0 3\n0 0",
        ],
    );
    assert_all("n0>n1 n1>", &[&graphml(["ska", "ska"])]);
    assert_all("1>2 2>", &["*Vertices 2\n1 ska\n2 ska\n*Arcs\n1 2", "c note\np sp 2 1\na 1 2 40"]);
}

#[test]
fn what_is_not_understood_is_refused() {
    assert_refused(&[
        ("digraph {\n a -- b\n}", "g:2: ", "`->`"),
        ("graph {\n a -- \n}", "g:3: ", "a node"),
        ("graph {\n a -- b\n", "g:2: ", "incomplete"),
        ("graph { a }\ngraph { b }", "g:2: ", "nothing after"),
        ("graph [\n node [ id 0 ]\n edge [ source 0 target 1 ]\n]", "g:3: ", "id `1`"),
        ("graph [\n node [ id 0 ]\n node [ id 0 ]\n]", "g:3: ", "Two nodes"),
        ("graph [\n node [ id 0 ]\n", "g:2: ", "incomplete"),
        ("<graphml><graph>\n<node id='a'/>", "g:2: ", "incomplete"),
        ("<graphml><graph>\n<node id='a'></graph>", "g:2: ", "damaged"),
        ("<graphml><graph/>\n<graph/></graphml>", "g:2: ", "second graph"),
        ("<graphml><graph>\n<hyperedge/></graph></graphml>", "g:2: ", "hyperedge"),
        ("*Vertices 2\n*Edges\n0 1", "g:3: ", "no node `0`"),
        ("*Vertices 2\n*Partition x\n1", "g:2: ", "*Partition"),
        ("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 3 1", "g:2: ", "square"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1", "g:2: ", "promises 2 values"),
        ("%%MatrixMarket matrix coordinate complex general\n2 2 0", "g:1: ", "real numbers"),
        ("p edge 3 3\ne 1 2", "g:1: ", "promises 3 edges"),
        ("p tw 2 1\n1 2", "g:2: ", "`e 1 2`"),
    ]);
}

#[test]
fn limits_hold() {
    let deep_dot = format!("graph {}", "{".repeat(100_000));
    let deep_gml = "graph [ a [ ".repeat(100_000);
    for text in [&deep_dot, &deep_gml, "*Vertices 99999999999", "p edge 99999999999 0"] {
        assert_eq!(load_as(text, None).unwrap_err().kind, Kind::Limit);
    }
}
