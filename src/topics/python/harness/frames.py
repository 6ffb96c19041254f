"""Describes the student's calls and exceptions, and tells them from the harness's own."""

from __future__ import annotations

import contextlib
import inspect
from types import CodeType, FrameType, TracebackType
from typing import Iterator, List, Tuple

from . import CALL_FILE, CODE_FILE, Json
from .values import SHOWN_LENGTH, brief

Variables = List[Tuple[str, str]]


def is_students_function(code: CodeType) -> bool:
    """Tell it from a class's body, and from a comprehension, which is a call only before 3.12."""
    is_named = code.co_name == "<lambda>" or not code.co_name.startswith("<")
    return code.co_filename == CODE_FILE and is_named and bool(code.co_flags & inspect.CO_NEWLOCALS)


def arguments(frame: FrameType) -> Variables:
    code, values = frame.f_code, frame.f_locals
    starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(
        code.co_flags & inspect.CO_VARKEYWORDS
    )
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
    return [(name, brief(values[name])) for name in names if name in values]


def variables(frame: FrameType) -> Variables:
    return [(name, brief(value)) for name, value in frame.f_locals.items()]


def signature(frame: FrameType) -> str:
    return f"{frame.f_code.co_name}({', '.join(value for _, value in arguments(frame))})"


def described(error: BaseException) -> Json:
    """Return an exception with the last line of the student's that it passed through."""
    line, message = None, ""
    with contextlib.suppress(Exception):  # The student may have written its `__str__`.
        message = str(error)
    is_of_syntax = False
    if isinstance(error, SyntaxError) and error.filename in (CODE_FILE, CALL_FILE):
        line, message = error.lineno if error.filename == CODE_FILE else None, error.msg
        is_of_syntax = True
    elif isinstance(error, SystemExit):
        message = "the code called exit(); to leave a function, use return"
    for passage in passages(error):
        if passage.tb_frame.f_code.co_filename == CODE_FILE:
            line = passage.tb_lineno
    return {
        "type": type(error).__name__,
        "message": message[: 2 * SHOWN_LENGTH],
        "line": line,
        "is_of_syntax": is_of_syntax,
    }


def blame_loading(error: BaseException) -> Json:
    """Return the line outside any function that led to an exception, and a message that says so."""
    ours = error.__traceback__
    line = ours and ours.tb_next and ours.tb_next.tb_lineno
    cause = described(error)["message"].rstrip(".")
    return {
        "line": line,
        "message": f"{cause}. This line is outside your functions, so it runs first",
    }


def passages(error: BaseException) -> Iterator[TracebackType]:
    passage = error.__traceback__
    while passage:
        yield passage
        passage = passage.tb_next
