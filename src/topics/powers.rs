//! What a command can do for a student. A task refuses powers and not names, so a new command changes no lesson.

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Powers: u16 {
        /// Makes moves that the student did not choose.
        const MOVES_BOARD = 1;
        const REPLAYS_KEPT = 1 << 1;
        /// Shows the moves, or the recursion behind them.
        const REVEALS_SOLUTION = 1 << 2;
        /// Tells how many moves a tower takes, or the terms of another sequence.
        const COUNTS = 1 << 3;
        const NAMES_FORMULA = 1 << 4;
        const SEARCHES = 1 << 5;
        /// Does whatever the open trace does.
        const FOLLOWS_TRACE = 1 << 6;
        /// Writes out which nodes are joined.
        const LISTS_EDGES = 1 << 7;
        /// Gives the result of the student's own code.
        const RUNS_CODE = 1 << 8;
        const FINDS_COUNTEREXAMPLES = 1 << 9;
        const MOVES_BY_HAND = 1 << 10;

        const SOLVES = Self::MOVES_BOARD.bits() | Self::REVEALS_SOLUTION.bits() | Self::COUNTS.bits();
        /// A student's function could do the work of any task on the board or on a graph.
        const DOES_ANY_WORK = Self::MOVES_BOARD.bits() | Self::SEARCHES.bits();
    }
}

impl Powers {
    /// The first of these powers, worded to follow "it".
    pub fn described(self) -> &'static str {
        let wordings = [
            (Powers::MOVES_BOARD, "moves the disks for you"),
            (Powers::REPLAYS_KEPT, "replays a whole solution"),
            (Powers::SEARCHES, "searches the graph for you"),
            (Powers::REVEALS_SOLUTION, "shows the solution"),
            (Powers::NAMES_FORMULA, "gives the formula away"),
            (Powers::LISTS_EDGES, "lists the neighbours for you"),
            (Powers::COUNTS, "does the counting for you"),
            (Powers::FINDS_COUNTEREXAMPLES, "looks for a counterexample for you"),
            (Powers::MOVES_BY_HAND, "changes the board that the question is about"),
        ];
        wordings
            .into_iter()
            .find(|(power, _)| self.contains(*power))
            .map_or("does the work for you", |(_, wording)| wording)
    }
}
