//! Graphs in Python code and in notebooks.

use serde_json::json;

use super::*;

const LISTS: &str = "graph = {'A': ['B'], 'B': ['C']}\n";

fn notebook(cells: &[&str]) -> String {
    let cells: Vec<_> = cells.iter().map(|code| json!({"cell_type": "code", "source": code})).collect();
    json!({"cells": cells, "nbformat": 4}).to_string()
}

fn picking(text: &str, pick: &str) -> Result<String> {
    load_with(text, GraphOptions { pick: Some(pick), ..GraphOptions::default() })
        .map(|loaded| outline(&loaded.graph))
}

#[test]
fn networkx_calls_are_followed() {
    assert_all(
        "1>2 2>3 3>",
        &[
            "G = nx.DiGraph([(1, 2), (2, 3, {'w': 1})])",
            "lists = {1: [2], 2: [3]}\nG = networkx.MultiDiGraph(lists, name='x')",
            "pairs = [(1, 2), (2, 3)]\nG = nx.from_edgelist(pairs, create_using=nx.DiGraph)",
            "G = DiGraph(); n = 3\nG.add_nodes_from(range(1, n + 1))\nnx.add_path(G, [1, 2, 3])",
            "G = nx.DiGraph()\nG.add_node(1, at=f(x))\nG.add_edge(1, 2, weight=w)\nG.add_weighted_edges_from([\n (2, 3, 0.5)])",
            "G = nx.DiGraph()\ne = [(1, 2)]\ne.append((2, 3))\nG.add_edges_from(e)\ne.append((3, 4))",
            "G = nx.DiGraph()\ne = [(1, 2)]\nG.add_edges_from(e)\ne = [(2, 3)]\nG.add_edges_from(e)",
            "  if __name__ == '__main__':\n    G = nx.DiGraph()\n    G.add_edges_from([(1, 2), (2, 3)])",
        ],
    );
    assert_all(
        "A>B+C B>A C>A",
        &["G = nx.Graph()\nG.add_nodes_from('ABC')\nnx.add_star(G, ['A', 'B', 'C'])"],
    );
}

#[test]
fn drawing_and_looking_are_harmless() {
    let cells = [
        "pos = {1: (0, 1), 2: (1, 2), 3: (2, 2)}\nnx.draw_networkx(G, pos, with_labels=True)\nplt.show()",
        "pos = {1: (-0.2, 1), 2: (1, 2), 3: (2, 2)}",
        "pos = nx.circular_layout(G)\npos[1] = (0, 0)\nlabels = nx.get_edge_attributes(G, 'weight')",
        "graph = nx.to_dict_of_lists(G)\nassert_equal(want=2, got=distance(graph, 1, 3))",
        "for u, v in G.edges:\n    G[u][v]['weight'] = 1",
        "lines = [line for line in nx.generate_adjlist(G)]\nnx.shortest_path(G, 1, 3)",
        "%matplotlib inline\nif colab:\n    !pip install it's\nanswer =# fill this in\nanswer = ...",
        "def grow(G):\n    \"\"\"G.add_edge(3, 4)\n\"\"\"\n    G.add_edge(3, 4)",
    ];
    let texts = cells.map(|cell| format!("G = nx.DiGraph([(1, 2), (2, 3)])\n{cell}"));
    assert_all("1>2 2>3 3>", &texts.each_ref().map(String::as_str));
}

#[test]
fn dicts_and_lists_are_filled_in() {
    assert_all(
        "A>B B>C C>",
        &[
            "g = dict()\ng['A'] = ['C']\ng['A'] = ['B']\ng.update({'B': {'C'}})",
            "g = defaultdict(list)\ng['A'].append('B')\ng['B'] += ['C']",
            "g = {'A': {}}\ng['A']['B'] = 4\ng['B']['C'] = 1",
            "a = 'A'\nafter_b = ['C']\ng = {a: ['B'], 'B': after_b}",
        ],
    );
    assert_all("0>1 1>2 2>", &["m = np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]])\nm[1][2] = 1"]);
}

#[test]
fn a_search_beside_the_lists_leaves_them_alone() {
    let cells = [
        "def dfs(g, node, seen):\n    seen.add(node)\n    for n in g[node]:\n        dfs(g, n, seen)\ndfs(graph, 'A', set())",
        "start = 'A'\nqueue = [(start, [start])]\nwhile queue:\n    node, path = queue.pop(0)\n    for n in graph[node]:\n        queue.append((n, path + [n]))",
        "dist = {node: None for node in graph}\ndist['A'] = 0\nprint(shortest(graph, 'A'))\nbfs(graph, 'A')",
        "G = nx.Graph()\nfor node, others in graph.items():\n    for other in others:\n        G.add_edge(node, other)",
        "def fresh():\n    graph = {}\n    graph[1] = 2\nfresh()",
    ];
    assert_all("A>B B>C C>", &cells.map(|cell| format!("{LISTS}{cell}")).each_ref().map(String::as_str));
}

#[test]
fn whatever_could_change_the_graph_is_refused() {
    let changes = [
        "for n in names: graph[n] = []",
        "if x:\n    graph['C'] = ['A']",
        "del graph['A']",
        "graph['A'].remove('B')",
        "graph[pick()] = []",
        "x, graph['C'] = 1, []",
        "graph = dict(graph, C=['A'])",
        "graph |= more",
        "for node, others in graph.items():\n    others.append(node)",
        "row = graph['A']; row.append('C')",
        "row = graph.get('A'); row += ['C']",
        "add_road(graph, 'C', 'A')",
        "ok = graph.setdefault('C', ['A'])",
    ];
    let texts = changes.map(|change| format!("{LISTS}{change}"));
    assert_refused(&texts.each_ref().map(|text| (&**text, "g:2: ", "print(graph)")));
    assert_refused(&[
        (&format!("{LISTS}def link(a, g):\n    g[a] = []\nx = link(1, g=graph)"), "g:4: ", "change `graph`"),
        (&format!("{LISTS}def a():\n    b()\ndef b():\n    graph['C'] = []\na()"), "g:6: ", "change `graph`"),
        ("a = [1]\ng = {0: a, 1: a}\ng[0].append(0)", "g:3: ", "change `g`"),
        ("a = [1]\ng = {0: a}\na.append(0)", "g:3: ", "holds too"),
        ("g = {}\nfor i in range(3):\n    g[i] = [i + 1]", "g:2: ", "This loop"),
        ("g = {i: [i + 1] for i in range(3)}", "g:1: ", "print(g)"),
        ("G = nx.Graph([(1, 2)])\nG.remove_edge(1, 2)", "g:2: ", "write_gml(G"),
        ("G = nx.Graph([(1, 2)])\nG = nx.relabel_nodes(G, names)", "g:2: ", "write_gml(G"),
        ("G = nx.Graph([(1, 2)])\nH = G\nH.add_edge(2, 3)", "g:3: ", "change `G`"),
        ("G = nx.Graph()\nG.add_edge(1, f(2))", "g:2: ", "what `f` gives"),
        ("G = nx.Graph()\nG.add_edges_from([\n (1, 2),\n (2, 3, 4)])", "g:4: ", "two nodes"),
        ("G = nx.path_graph(4)\nnx.draw(G)", "g:1: ", "write_gml(G"),
        (
            "import x\ndef main():\n    G = nx.Graph([(1, 2)])\nmain()",
            "g:2: ",
            "out of the one that starts here",
        ),
        ("G.add_edge(1, 2)", "g: ", "nx.Graph()"),
        ("e = [(1, 2)]\nG = nx.DiGraph()\nfor a, b in e:\n    G.add_edge(a, b)", "g:3: ", "`pick e`"),
        ("e = [(1, 2)]\nG.add_edges_from(e)", "g:2: ", "`directed` or `undirected`"),
        ("e = [(1, 2)]\ng = build(e, directed=True)", "g:2: ", "`directed` or `undirected`"),
    ]);
}

#[test]
fn a_notebooks_graphs_are_listed_and_one_is_picked() {
    let text = notebook(&[
        "G = nx.Graph()",
        "G.add_edge(1, 2)\nG.add_edge(2, 3)",
        "G = nx.DiGraph([(1, 2)])",
        "G = nx.path_graph(9)\nlooped = [(0, 1)]\nfor i in x:\n    looped.append(i)",
        LISTS,
    ]);
    let listing = [
        "g: This holds several graphs. Add one of these:",
        "`pick 1` for G in cell 1, with 3 nodes",
        "`pick 2` for G in cell 3, with 2 nodes and one-way edges",
        "`pick 3` for graph in cell 5, with 3 nodes and one-way edges",
    ];
    assert_eq!(load_as(&text, None).unwrap_err().to_string(), listing.join("\n"));
    assert_eq!(picking(&text, "2").unwrap(), "1>2 2>");
    assert_eq!(picking(&text, "graph").unwrap(), "A>B B>C C>");
    for (pick, words) in [("G", "that name"), ("4", "no graph `4`"), ("looped", "g, cell 4:3: This loop")] {
        assert!(picking(&text, pick).unwrap_err().message.contains(words), "{pick}");
    }
    assert!(picking("A B", "1").unwrap_err().message.contains("none to pick"));
}

#[test]
fn values_made_of_each_other_are_bounded() {
    let doubling = format!("a = [1]\n{}", "a = [a, a]\n".repeat(40));
    for text in [&doubling, "G = nx.Graph()\nG.add_nodes_from(range(999999999999))"] {
        assert_eq!(load_as(text, None).unwrap_err().kind, Kind::Limit);
    }
}

#[test]
fn an_open_bracket_never_hides_the_rest_of_a_graph() {
    for slip in ["print(“hi)", "print(\"hi)", "print('hi'", "def f(:\n  pass"] {
        let text = format!("g = {{'A': ['B']}}\n{slip}\ng['C'] = ['A']\n");
        assert_refused(&[(&text, "g:2: ", "never closed")]);
    }
}
