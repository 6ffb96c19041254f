"""Rebuilds the files in data/. The method is described in docs/word-graph.md."""

Graph = dict[str, list[str]]
"""Each word's neighbours, most similar first."""
