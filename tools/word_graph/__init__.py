"""Rebuilds the files in data/. The method is described in README.md."""

Graph = dict[str, list[str]]
"""Each word's neighbours, most similar first."""
