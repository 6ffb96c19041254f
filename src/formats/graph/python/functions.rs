//! What is known of the methods and functions of Python, numpy and networkx.

use super::scan::Use;

const CHANGING_METHODS: [&str; 17] = [
    "add",
    "append",
    "appendleft",
    "clear",
    "discard",
    "extend",
    "fill",
    "insert",
    "pop",
    "popitem",
    "popleft",
    "put",
    "remove",
    "resize",
    "reverse",
    "setdefault",
    "sort",
];
const LIBRARIES: [&str; 7] = ["nx", "networkx", "np", "numpy", "plt", "pd", "json"];
/// Those libraries change an argument only in functions with one of these words in their name.
const CHANGING_WORDS: [&str; 8] = ["add", "copyto", "fill", "place", "put", "relabel", "shuffle", "swap"];
const LOOKING_WORDS: [&str; 20] = [
    "assert", "bfs", "check", "dfs", "display", "draw", "get", "is", "layout", "len", "list", "plot",
    "pprint", "print", "show", "sorted", "test", "to", "type", "write",
];

/// Whether a method changes the list, dict, set, array or networkx graph that it belongs to.
pub fn changes_its_owner(method: &str) -> bool {
    CHANGING_METHODS.contains(&method)
        || ["add_", "remove_", "clear_", "__"].iter().any(|start| method.starts_with(start))
        || method.ends_with("update")
}

/// Whether a function from outside the file is known to leave its arguments as they are.
pub fn only_looks(call: &Use) -> bool {
    let mut words = call.last_word().split('_');
    if LIBRARIES.contains(&call.name) {
        return !words.any(|word| CHANGING_WORDS.contains(&word));
    }
    let is_method = !call.attributes.is_empty() && changes_its_owner(call.last_word());
    is_method
        || call.last_word().ends_with("_layout")
        || words.next().is_some_and(|word| LOOKING_WORDS.contains(&word))
}

/// Whether the arguments after the first say only how a graph is drawn.
pub fn draws(call: &Use) -> bool {
    let name = call.last_word();
    name.starts_with("draw") || name.ends_with("_layout") || name.ends_with("_attributes")
}
