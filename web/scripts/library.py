"""Makes Python's library smaller for the site. The build runs this in Pyodide."""

from __future__ import annotations

import ast
import io
import marshal
import re
import sys
import zipfile
from functools import cache
from importlib.util import MAGIC_NUMBER

# They need a network, other processes or a terminal, and the sandbox has none.
UNUSABLE = re.compile(
    r"(antigravity|ftplib|imaplib|mailbox|multiprocessing|poplib|pty|smtplib|webbrowser|wsgiref|xmlrpc"
    r"|http/server|concurrent/futures/process)\b"
)
# Only these keep their docstrings: a student may ask for `help` on them, and Pyodide reads its own.
DOCUMENTED = re.compile(
    r"(bisect|collections|copy|dataclasses|fractions|functools|heapq|json|operator|queue|random|re|statistics|string"
    r"|_pyodide)\b"
)
# A copyright notice would be here.
OPENING_COMMENT = re.compile(r"(#.*\n)*")
# It marks a compiled file that is never compared with a source.
UNCHECKED = b"\x01" + bytes(11)

LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
LOADED = {getattr(module, "__file__", None) for module in sys.modules.values()}


def is_loaded(name: str) -> bool:
    return f"{LIBRARY}/{name}" in LOADED


def shortened(name: str, source: bytes) -> bytes:
    if not name.endswith(".py"):
        return source
    text = source.decode()
    tree = ast.parse(text)
    if not DOCUMENTED.match(name):
        empty_docstrings(tree)
    opening = OPENING_COMMENT.match(text)
    return f"{opening[0] if opening else ''}{ast.unparse(tree)}\n".encode()


def empty_docstrings(node: ast.AST) -> None:
    """They stay as strings, because some modules add to their own."""
    body = getattr(node, "body", [])
    for statement in body:
        text = statement.value if isinstance(statement, ast.Expr) else None
        if isinstance(text, ast.Constant) and isinstance(text.value, str):
            text.value = ""
        empty_docstrings(statement)


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    if not is_loaded(name):
        return name, source
    code = compile(source, f"{LIBRARY}/{name}", "exec", dont_inherit=True)
    return f"{name}c", MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)


def zipped(files: dict[str, bytes]) -> bytes:
    """Nothing in it is deflated, since xz does far better with the plain text."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, contents in files.items():
            archive.writestr(zipfile.ZipInfo(name), contents)
    return written.getvalue()


@cache
def files() -> dict[str, bytes]:
    with zipfile.ZipFile(LIBRARY) as archive:
        return {
            name: shortened(name, archive.read(name))
            for name in archive.namelist()
            if not UNUSABLE.match(name)
        }


def published() -> bytes:
    """The snapshot has the modules that Python starts with, so it seldom needs their source."""
    wanted = [name for name in files() if DOCUMENTED.match(name) or not is_loaded(name)]
    return zipped({name: files()[name] for name in wanted})


def precompiled() -> bytes:
    """For taking the snapshot: the modules that Python starts with are compiled."""
    return zipped(dict(compiled(*file) for file in files().items()))
