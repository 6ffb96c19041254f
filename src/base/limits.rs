//! Every limit on input. `docs/limits.md` is generated from this list.

use super::text::commas;
use super::{Error, Kind, Result};

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub max: usize,
    /// What is counted, worded to follow the number.
    pub of: &'static str,
}

impl Limit {
    pub fn exceeded(self) -> Error {
        Kind::Limit.error(format!("That is past the limit of {} {}.", commas(self.max), self.of))
    }

    /// Returns `amount` if it is within the limit.
    pub fn check(self, amount: impl TryInto<usize>) -> Result<usize> {
        amount.try_into().ok().filter(|&amount| amount <= self.max).ok_or_else(|| self.exceeded())
    }
}

macro_rules! limits {
    ($($(#[$gate:meta])* $name:ident = $max:expr, $of:literal;)*) => {
        $($(#[$gate])* pub const $name: Limit = Limit { max: $max, of: $of };)*
        #[cfg(test)]
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    DISKS = 1_000, "disks";
    HISTORY = 2_000_000, "actions in one game";
    REPLACEMENTS = 100, "games, graphs and proofs that `undo` can bring back (fewer, if they are very large)";
    KEPT_DEPTH = 2_000, "kept solutions built on each other";
    NUMBER_BITS = 200_000, "binary digits in a number";
    FRACTION_BITS = 4_096, "binary digits in a fraction, or in a number inside a formula's algebra";
    COUNTED_DISKS = 100_000, "disks for `count`";
    OPERATORS = 500, "operations in an expression";
    NESTING = 50, "brackets inside each other";
    FORMULA_TERMS = 128, "terms in a formula once it is multiplied out";
    BODY_STEPS = 12, "steps in the body of `try`";
    TRIED_DISKS = 10, "disks in the largest tower that `try` tests";
    TRIED_STEPS = 2_000_000, "steps on one tower for `try` (a very wasteful body is tested on fewer disks)";
    SEARCHED_VALUES = 200, "values of n that are tried in search of a counterexample";
    SEQUENCES = 20, "sequences defined at once";
    LOOK_BACK = 5, "steps that a sequence looks back";
    INDEX = 10_000, "as the index of a term, or the start of a claim";
    VALUES = 1_000, "terms for `values`";
    PROOF_LINES = 50, "lines in a proof";
    PROOF_ANSWERS = 100, "answers in a proof";
    PROOF_OPERATIONS = 200_000, "operations of arithmetic for one check on a line of a proof";
    READ_BYTES = 10_000, "bytes in a function whose recurrence is read, with its helpers";
    READ_OPERATIONS = 100_000, "operations to read a function's recurrence";
    READ_DEPTH = 200, "blocks, operations and calls inside each other, as a recurrence is read";
    BASE_SIZE = 10, "as the size of a base case, in a function whose recurrence is read";
    SPEED = 1_000, "moves a second for `animate`";
    POINTS = 1_000, "points for one task";
    OPTIONS = 26, "options in a task";
    VARIABLES = 50, "names in a task's `vary` and `let` lines";
    ANSWER_BYTES = 10_000, "bytes in an answer that is a value, a graph, a line of a proof or written words";
    ANSWER_NODES = 100, "nodes in a graph that is given as an answer";
    TEST_VERSIONS = 200, "versions of a test";
    QUIZ_ANSWERS = 5_000, "right answers in one quiz";
    AUTO_MOVES = 5_000, "moves in a `solution: auto`";
    LOOP_ROUNDS = 100_000, "rounds of `for`, counting loops inside loops";
    SCRIPT_DEPTH = 16, "scripts and loops inside each other";
    NESTED_COMMANDS = 2_000_000, "commands run by one `for` or `source`";
    TEXT_BYTES = 32_000_000, "bytes in a line, script, lesson, save, progress file or hand-in";
    RECORDED_COMMANDS = 2_000, "commands and comments for `record`";
    IMPORTED_FILE_BYTES = 100_000_000, "bytes in a notebook for `import`";
    IMPORTED_CELLS = 2_000, "cells in a notebook for `import`";
    IMPORTED_STATEMENTS = 10_000, "statements outside functions in a notebook for `import`";
    IMPORTED_CODE_BYTES = 1_000_000, "bytes of code in a notebook for `import`";
    BLOCK_LINES = 5_000, "lines printed by one block of a lesson";
    ALGEBRA_OPERATIONS = 2_000_000, "operations of arithmetic for one number or formula";
    REPLAY_OPERATIONS = 5_000_000, "operations to replay one save or hand-in";
    JSON_ITEMS = 100_000, "items in a JSON list (a longer list is cut)";
    #[cfg(any(feature = "terminal", test))]
    SCREEN_LINES = 1_000, "lines shown on a terminal for one typed line (the rest are hidden)";

    PYTHON_BYTES = 100_000, "bytes of Python in one file or paste";
    PROGRAM_BYTES = 1_000_000, "bytes of code in one task, or in free play";
    VERSION_BYTES = 1_000_000, "bytes in the versions of one task's code or written answer (the oldest go first)";
    PYTHON_STEPS = 5_000_000, "steps of one run of Python";
    PYTHON_DEPTH = 1_000, "calls of Python inside each other";
    PYTHON_PRINTED = 100_000, "characters printed by one run of Python";
    PYTHON_MOVES = 200_000, "moves by one run of Python";
    PYTHON_EVENTS = 400_000, "events in a trace of Python";
    CASES = 100, "`case` lines in a task";
    CASE_STEPS = 1_000_000, "steps of Python for one case of `submit`";
    CASE_MOVES = 2_000, "moves for one case of `submit`";
    CASE_READS = 5_000, "nodes explored in one case of `submit`, counting repeats";
    PYTHON_MEMORY = 500_000_000, "bytes of memory for one run of Python";
    PYTHON_SECONDS = 4, "seconds for one run of Python";
    SUBMIT_SECONDS = 30, "seconds for all the cases of `submit`";
    PYTHON_START_SECONDS = 60, "seconds for Python to start";

    SEARCHED_DISKS = 12, "disks in a Hanoi graph that is searched node by node";
    MEASURED_DISKS = 10, "disks for the searches of `diameter`, `paths` and `proof` (past it, a formula answers)";
    RANDOM_NODES = 26, "nodes in a practice graph";
    GRAPH_BYTES = 250_000_000, "bytes in a graph file, once unpacked";
    GRAPH_LINES = 20_000_000, "lines in a graph file";
    LITERAL_BYTES = 32_000_000, "bytes in a graph written as Python, GML, GraphML or a JSON list";
    CODE_STEPS = 10_000_000, "steps to follow the Python code in a graph file";
    GRAPH_NODES = 5_000_000, "nodes in a graph";
    GRAPH_ARCS = 24_000_000, "neighbour entries in a graph";
    NAME_BYTES = 1_000, "bytes in the name of a node or a student";

    MAZE_SIDE = 2_000, "rows or columns in a maze";
    BOARD_SIDE = 26, "squares along a side of the knight's board";
    JUG_LITRES = 10_000, "litres in a jug";
    EXPLORED_STATES = 500_000, "states for `graph explore`";
    EXPLORED_MOVES = 5_000_000, "moves between states for `graph explore`";
    EXPLORE_SECONDS = 60, "seconds for `graph explore`";

    DRAWN_CELLS = 6_400, "cells in a picture of a maze or of the jugs";
    DRAWN_NODES = 150, "nodes in a picture of a graph";
    DRAWN_GRAPH_DISKS = 7, "disks in a picture of the Hanoi graph";
    BLOCK_PICTURES = 40, "pictures in one block of a handout (the rest are shown as text)";
    IMAGE_BYTES = 10_000_000, "bytes in an image that a handout includes";
    HANDOUT_BYTES = 100_000_000, "bytes in a handout";
    SHARED_BYTES = 20_000_000, "bytes in the files that go with a students' copy";
    SHARED_FILES = 1_000, "files in a students' copy";

    GRADED_FILES = 10_000, "files in one folder or zip for `grade`, counting those in any inside it";
    ZIP_BYTES = 500_000_000, "bytes in a zip";
    UNPACKED_BYTES = 200_000_000, "bytes of hand-ins and inner zips unpacked from one folder or zip";
    ZIP_DEPTH = 3, "zips inside each other";
    NOTEBOOK_CELLS = 2_000, "cells in a notebook that is handed in";
    MARK_ROWS = 100_000, "rows in a table of marks";
    ROSTER_ROWS = 5_000, "rows in a roster";
}
