"""Writes graphs with networkx's own writers, as samples for the readers' tests.

pip install networkx scipy pydot pandas
python tools/networkx_samples.py tests/fixtures/graphs/networkx
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import networkx as nx
import numpy as np
import scipy.io

NAMES = ["Ocho Ríos", "May Pen", "R&B", "Negril", "St Ann's", "Lucea"]
# A loop, an edge listed both ways, and a last node with no edge.
EDGES = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 2), (4, 3), (4, 4)]

Writer = Callable[[nx.Graph, Path], object]

NAMED_WRITERS: dict[str, Writer] = {
    "gml": nx.write_gml,
    "graphml": nx.write_graphml,
    "net": nx.write_pajek,
    "dot": nx.nx_pydot.write_dot,
    "node-link.json": lambda graph, path: path.write_text(json.dumps(nx.node_link_data(graph))),
    "lists.txt": lambda graph, path: path.write_text(str(nx.to_dict_of_lists(graph))),
    "dicts.txt": lambda graph, path: path.write_text(str(nx.to_dict_of_dicts(graph))),
    "pandas.csv": lambda graph, path: nx.to_pandas_adjacency(graph, weight=None).to_csv(path),
}
ARRAY_WRITERS: dict[str, Writer] = {
    "printed.txt": lambda graph, path: path.write_text(str(nx.to_numpy_array(graph))),
    "shown.txt": lambda graph, path: path.write_text(repr(nx.to_numpy_array(graph, dtype="int8"))),
    "saved.txt": lambda graph, path: np.savetxt(path, nx.to_numpy_array(graph)),
}
MARKET_WRITERS: dict[str, Writer] = {
    "sparse.mtx": lambda graph, path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(graph)),
    "dense.mtx": lambda graph, path: scipy.io.mmwrite(path, nx.to_numpy_array(graph)),
}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    expected = {}
    for kind, graph in [("two-way", nx.Graph()), ("one-way", nx.DiGraph())]:
        graph.add_nodes_from(range(len(NAMES)))
        graph.add_edges_from(EDGES)
        named = nx.relabel_nodes(graph, dict(enumerate(NAMES)))
        nx.set_edge_attributes(named, 2.5, "weight")
        from_one = nx.relabel_nodes(graph, lambda node: node + 1)
        for sample, writers in [
            (named, NAMED_WRITERS),
            (graph, ARRAY_WRITERS),
            (from_one, MARKET_WRITERS),
        ]:
            lists = {str(node): [str(other) for other in sample[node]] for node in sample}
            for ending, write in writers.items():
                write(sample, folder / f"{kind}.{ending}")
                expected[f"{kind}.{ending}"] = {"graph": lists}
    lines = [f"{json.dumps(name)}: {json.dumps(case)}" for name, case in expected.items()]
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
