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
    ($($name:ident = $max:expr, $of:literal;)*) => {
        $(pub const $name: Limit = Limit { max: $max, of: $of };)*
        #[cfg(test)]
        pub const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    DISKS = 1_000, "disks";
    HISTORY = 2_000_000, "actions in one game";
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
    SEARCHED_VALUES = 200, "values of n that `guess` tests where its algebra does not apply";
    SPEED = 1_000, "moves a second for `animate`";
    OPTIONS = 26, "options in a task";
    QUIZ_ANSWERS = 5_000, "right answers in one quiz";
    AUTO_MOVES = 5_000, "moves in a `solution: auto`";
    LOOP_ROUNDS = 100_000, "rounds of `for`, counting loops inside loops";
    SCRIPT_DEPTH = 16, "scripts and loops inside each other";
    NESTED_COMMANDS = 2_000_000, "commands run by one `for` or `source`";
    TEXT_BYTES = 32_000_000, "bytes in a line, script, lesson, save, progress file or hand-in";
    RECORDED_COMMANDS = 2_000, "commands and comments for `record`";
    BLOCK_LINES = 5_000, "lines printed by one block of a lesson";
    ALGEBRA_OPERATIONS = 2_000_000, "operations of arithmetic for one number or formula";
    REPLAY_OPERATIONS = 5_000_000, "operations to replay one save or hand-in";
    JSON_ITEMS = 100_000, "items in a JSON list (a longer list is cut)";
    SCREEN_LINES = 1_000, "lines shown on a terminal for one typed line (the rest are hidden)";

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

    DRAWN_NODES = 150, "nodes in a picture of a graph";
    DRAWN_GRAPH_DISKS = 7, "disks in a picture of the Hanoi graph";
    BLOCK_PICTURES = 40, "pictures in one block of a handout (the rest are shown as text)";
    IMAGE_BYTES = 10_000_000, "bytes in an image that a handout includes";
    HANDOUT_BYTES = 100_000_000, "bytes in a handout";
}
