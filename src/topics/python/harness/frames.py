"""Describes the student's calls and exceptions, and tells them from the harness's own."""

from __future__ import annotations

import contextlib
import opcode
from types import CodeType, FrameType, TracebackType
from typing import Iterator, List, Tuple

from . import CALL_FILE, CODE_FILE, Json
from .values import SHOWN_LENGTH, brief

Variables = List[Tuple[str, str]]

# A code object's flags. `inspect` has them, but is slow to import.
HAS_OWN_VARIABLES, HAS_STAR, HAS_TWO_STARS, IS_GENERATOR = 2, 4, 8, 32
RETURNS = {
    number for name, number in opcode.opmap.items() if name in ("RETURN_VALUE", "RETURN_CONST")
}


def is_students_function(code: CodeType) -> bool:
    """Tell it from a class's body, and from a comprehension, which is a call only before 3.12."""
    is_named = code.co_name == "<lambda>" or not code.co_name.startswith("<")
    return code.co_filename == CODE_FILE and is_named and bool(code.co_flags & HAS_OWN_VARIABLES)


def parameters(code: CodeType) -> tuple[str, ...]:
    starred = bool(code.co_flags & HAS_STAR) + bool(code.co_flags & HAS_TWO_STARS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]


def arguments(frame: FrameType) -> Variables:
    values = frame.f_locals
    return [(name, brief(values[name])) for name in parameters(frame.f_code) if name in values]


def ending(frame: FrameType, is_raising: bool) -> str:
    """Say how a call is being left. Python reports all three as a return."""
    code = frame.f_code
    if code.co_code[frame.f_lasti] in RETURNS:
        return "return"
    return "yield" if code.co_flags & IS_GENERATOR and not is_raising else "raise"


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
    if passage := last_passage(error):
        line = passage.tb_lineno
    return {
        "type": type(error).__name__,
        "message": message[: 2 * SHOWN_LENGTH],
        "line": line,
        "is_of_syntax": is_of_syntax,
    }


def last_passage(error: BaseException) -> TracebackType | None:
    """Return the innermost place in the student's code that an exception came through."""
    own = [each for each in passages(error) if each.tb_frame.f_code.co_filename == CODE_FILE]
    return own[-1] if own else None


def passages(error: BaseException) -> Iterator[TracebackType]:
    passage = error.__traceback__
    while passage:
        yield passage
        passage = passage.tb_next
