//! What is written, and which files may be written over.

use super::*;

const EXPORTS: [Export; 4] = [Export::Json, Export::GzippedJson, Export::Csv, Export::Dot];

fn saved(graph: &str, export: Export) -> String {
    String::from_utf8(write(&loaded(graph).graph, export, &Cancel::default()).unwrap().bytes).unwrap()
}

#[test]
fn the_extension_chooses_the_export() {
    assert_eq!(
        ["a.json", "a.b.JSON.gz", "a.csv", "a.dot"].map(|name| Export::for_name(name).unwrap()),
        EXPORTS
    );
    assert!(["json", "a.txt", "a.csv.gz"].into_iter().all(|name| Export::for_name(name).is_err()));
}

#[test]
fn names_stay_text() {
    assert_eq!(saved("{'=1': ['B'], 'B': ['=1'], 'C': []}", Export::Csv), "source,target\n'=1,B\nC,\n");
    assert_eq!(saved("{'A': ['B']}", Export::Csv), "source,target,type\nA,B,directed\n");
    assert!(EXPORTS.into_iter().skip(2).all(|export| !saved(r"{'A': ['\x1b']}", export).contains('\x1b')));
    let dot = saved(r#"{'node': ['a"\\']}"#, Export::Dot);
    assert_eq!(dot.lines().nth(3).unwrap(), r#"  "node" -> "a\"\\";"#);
}

#[test]
fn graphviz_takes_no_name_for_one_of_its_own() {
    assert_eq!(saved("{'%1': ['5%']}", Export::Dot).lines().nth(3).unwrap(), r#"  "&#37;1" -> "5%";"#);
}

#[test]
fn positions_survive_csv() {
    let positions = "{'- - 01': ['- 0 1'], '- 0 1': ['- - 01', '- 01 -'], '- 01 -': ['- 0 1']}";
    assert_eq!(outline(&loaded(&saved(positions, Export::Csv)).graph), outline(&loaded(positions).graph));
}

#[test]
fn only_a_graph_of_the_same_kind_is_recognised() {
    let graph = loaded("{'A': ['B'], 'C': []}").graph;
    for written in EXPORTS {
        let bytes = write(&graph, written, &Cancel::default()).unwrap().bytes;
        assert_eq!(EXPORTS.map(|export| export.recognises(&bytes)), EXPORTS.map(|export| export == written));
    }
    for other in [
        r#"{"kind": "game", "format": 1, "moves": []}"#,
        "first,last\nAnn,Lee\nBo,Chin",
        "Ann,Lee\nBo,Chin",
        "from,to,subject\nAnn,Bo,Homework",
        "graph theory, week 4",
    ] {
        assert!(EXPORTS.iter().all(|export| !export.recognises(other.as_bytes())), "{other}");
    }
}
