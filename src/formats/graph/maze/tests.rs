use crate::base::{Cancel, Result};
use crate::formats::graph::{Format, GraphOptions, Loaded, read};

fn load(text: &str, is_maze: bool) -> Result<Loaded> {
    read(text.as_bytes(), "m", GraphOptions { is_maze, ..GraphOptions::default() }, &Cancel::default())
}

/// The maze as it is saved, with a slash after each row; or else how the text was read, or its refusal.
fn outcome(text: &str, is_maze: bool) -> String {
    match load(text, is_maze) {
        Ok(Loaded { maze: Some(maze), .. }) => maze.to_string().replace('\n', "/"),
        Ok(other) => format!("Read as {}", other.understood),
        Err(error) => error.to_string(),
    }
}

/// Reports every text whose outcome lacks its words, not only the first.
#[track_caller]
fn assert_all(is_maze: bool, cases: &[(&str, &str)]) {
    let is_right = |got: &str, expected: &str| {
        if expected.ends_with('/') { got == expected } else { got.contains(expected) }
    };
    let outcomes = cases.iter().map(|&(text, expected)| (text, expected, outcome(text, is_maze)));
    let wrong: Vec<_> = outcomes.filter(|(_, expected, got)| !is_right(got, expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const HALL: &str = "#####/#S.E#/#####/";

#[test]
fn a_drawing_is_a_maze_whether_or_not_that_is_said() {
    let cases = [
        ("3 5\n#####\n#S.E#\n#####\n", HALL),
        ("5,3\n#####\n#S E#\n#####\n", HALL),
        ("3\n5\n  #####\n  #S.E#\n  #####\n", HALL),
        ("3x5\n\n# # # # #\n# S . E #\n# # # # #\n", HALL),
        ("3;5;;;\n#;#;#;#;#\n#;S;;E;#\n#;#;#;#;#\n", HALL),
        ("My maze\n#####\n#S.E#\n#####\n", HALL),
        ("# A short hall\n3 5\n#####\n#S.E#\n#####\n", HALL),
        ("#####\n#A.B#\n#####\n", HALL),
        ("XXXXX\nXS GX\nXXXXX\n", HALL),
        ("xxxxx\nxs.fx\nxxxxx\n", HALL),
        ("*****\n*S E*\n*****\n", HALL),
        ("%%%%%\n%S.G%\n%%%%%\n", HALL),
        ("%%%%%\n%P .%\n%%%%%\n", HALL),
        ("3 5\n%%%%%\n%P-.%\n%%%%%\n", HALL),
        ("maze = [\n    \"#####\",\n    \"#S E#\",  # the hall\n    \"#####\",\n]\n", HALL),
        ("[['#','#','#','#','#'], ['#','S',' ','E','#'], ['#','#','#','#','#']]", HALL),
        ("['#', '#', '#', '#', '#']\n['#', 'S', '.', 'E', '#']\n['#', '#', '#', '#', '#']\n", HALL),
        ("3 4\n##\n A\n#B\n", "##../.S../#E../"),
        ("1 5\n#S.E#\n", "#S.E#/"),
        ("3 5\n#####\n#   #\n#####\n", "#####/#...#/#####/"),
        ("3\nS.X\n..X\nX.G\n", "S.#/..#/#.E/"),
        ("###B#\n#   #\n  # #\nA####\n", "###E#/#...#/..#.#/S####/"),
        ("%%%%%%\n%o.G.%\n%.%%P%\n%%%%%%\n", "######/#....#/#.##S#/######/"),
        ("type octile\nheight 4\nwidth 5\nmap\n@@@@@\n@..T@\n@...@\n@@@@@\n", "#####/#..##/#...#/#####/"),
    ];
    assert_all(false, &cases);
    assert_all(true, &cases);
}

#[test]
fn a_grid_of_0_and_1_is_a_maze_only_if_that_is_said() {
    let ring = "#####/#...#/#####/";
    let cases = [
        ("11111\n10001\n11111\n", ring),
        ("3 5\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n", ring),
        ("1,1,1,1,1,\n1,0,0,0,1,\n1,1,1,1,1,\n", ring),
        ("grid = [[1, 1, 1, 1, 1],\n        [1, 0, 0, 0, 1],\n        [1, 1, 1, 1, 1]]\n", ring),
        ("[[1 1 1 1 1]\n [1 0 0 0 1]\n [1 1 1 1 1]]\n", ring),
        ("np.array([[1,1,1,1,1],[1,0,0,0,1],[1,1,1,1,1]])", ring),
        ("1 1 1 1 1\n1 S 0 E 1\n1 1 1 1 1\n", HALL),
        ("0 0 0 0\n0 1 1 0\n0 0 0 0\n", "..../.##./..../"),
        // In these, a 1 for a wall would shut in the ends.
        ("1 0 0 0\n1 1 0 1\n0 1 1 1\n", ".###/..#./#.../"),
        ("S 1 0 0\n1 1 0 1\n0 1 1 E\n", "S.##/..#./#..E/"),
    ];
    assert_all(true, &cases);
    assert_all(false, &cases.map(|(text, _)| (text, "`as maze`")));
    let exported = "sep=,\nMy maze,,\n,,\n1.0,1.0,1.0\n1.0,0.0,0.0\n,,\n1.0,1.0,1.0\n";
    let saved_by_numpy = "0.0e+00  1.0e+00\n0.0e+00  0.0e+00\n";
    assert_all(
        true,
        &[(exported, "###/#../###/"), (saved_by_numpy, ".#/../"), ("none,1,1,1\n1,0,0,1\n", "'n', at r0c0")],
    );
    let square = format!("10\n{}", "0000000001\n".repeat(10));
    assert_all(true, &[(&square, &".........#/".repeat(10)), ("01\n00\n", ".#/../")]);
}

#[test]
fn what_was_assumed_is_said() {
    let notes = |text| load(text, true).unwrap().notes;
    assert_eq!(notes("#A.E#"), ["Its `A` is the start, and is called S here."]);
    assert_eq!(notes("0010\n0000\n"), ["Each 1 was taken for a wall, and each 0 for an open cell."]);
}

#[test]
fn a_drawing_that_is_not_understood_is_refused_and_never_read_as_edges() {
    assert_all(
        false,
        &[
            ("4 5\n#####\n#S.E#\n#####\n", "is 4 by 5, but it has 3 rows and 5 columns"),
            ("3 5\n1 1\n1 3\n#####\n#...#\n#####\n", "m:2: Above a maze, the only numbers"),
            ("3 5\n1 1\n1 3\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n", "`as maze`"),
            ("#####\n#S.E#\n#####\n1 1\n1 3\n", "m:4: '1', at r3c0, is no part of a maze"),
            ("3 9\n#########\n#b.K.@.k#\n#########\n", "`#` is a wall"),
            ("3 5\n#####\n#uvw#\n#####\n", "'u', at r1c1"),
            ("3 5\n#####\n#S*E#\n#####\n", "'*', at r1c2"),
            ("#######\n#S.#..#\n#....E#\n#######\nS start\nE end\n", "m:5:"),
            ("+--+--+\n|     |\n+  +--+\n|     |\n+--+--+\n", "`#` is a wall"),
            ("[['#', '#', '#'], ['#', 'S', '.', '..'], ['#', '#', '#']]", "one mark for each cell"),
        ],
    );
}

#[test]
fn other_graphs_with_walls_in_their_comments_or_names_stay_what_they_are() {
    let edges = "Read as an edge list";
    assert_all(
        false,
        &[
            ("#########\n#       #\n# Roads #\n#       #\n#########\nA B\n", edges),
            ("#######\n## A ##\n#######\nA B\nB C\n", edges),
            ("# # # # #\n1 2\n# # # # #\n", edges),
            ("1 2\n2 3\n# ...\n", edges),
            ("1 2\n######\n######\n", edges),
            ("% A--B\n% |  |\n% C--D\nA B\nA C\n", edges),
            ("#####\n#S.E#\n#####\nS a\na E\nE a\na S\n", edges),
            ("W X\nX X\nX S\nS E\n", edges),
            ("0 1\n1 0\n1 1\n0 0\n", edges),
            ("0 1 1\n1 10 1\n10 11 1\n", edges),
            ("0 1 1\n1 0 0\n1 0 0\n", "Read as a 0/1 matrix"),
            ("3\n0 1 1\n1 0 0\n1 0 0\n", "Read as a 0/1 matrix"),
            ("[[0, 1, 1], [1, 0, 0], [1, 0, 0]]", "Read as a 0/1 matrix"),
            ("# #####\n# #S.E#\n# #####\ngraph = {'S': ['E']}\n", "Read as neighbour lists"),
        ],
    );
    let as_edges = GraphOptions { format: Some(Format::Edges), ..GraphOptions::default() };
    assert_eq!(
        read(b"3 5\n#####\n#S.E#\n#####\n", "m", as_edges, &Cancel::default()).unwrap().graph.node_count(),
        2
    );
}
