"""A notebook that `hanoi share` made, under a real kernel. `tests/shell/lab.rs` has its rules."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from hanoi_shell._command import find_command
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

LESSON = Path(__file__).parent.parent.parent / "tests/fixtures/stored/notebook-1.md"
TIMEOUT = 120


def hanoi(*arguments):
    return subprocess.run([find_command(), *arguments], capture_output=True, text=True, check=True)


@pytest.fixture
def notebook():
    hanoi("share", LESSON, "-o", "lab.ipynb")
    notebook = nbformat.read("lab.ipynb", as_version=4)
    nbformat.validate(json.loads(Path("lab.ipynb").read_text()))
    notebook.cells[1].source = notebook.cells[1].source.replace('""', '"Ann Lee"', 1)
    return notebook


def cell_of(notebook, task):
    return next(cell for cell in notebook.cells if f'lab.check("{task}"' in cell.source)


def write(notebook, task, work, options=""):
    cell_of(notebook, task).source = f'{work}\nlab.check("{task}"{options})'


def said(cell):
    texts = (each.get("text") or each["data"]["text/plain"] for each in cell.outputs)
    return " ".join(" ".join(texts).split())


def run_all(notebook):
    NotebookClient(notebook, timeout=TIMEOUT).execute()
    nbformat.write(notebook, "lab.ipynb")


def marks():
    table = hanoi("grade", "--lesson", LESSON, "lab.ipynb").stdout
    rows = csv.DictReader(io.StringIO(table))
    return {row["task"]: (row["status"], row["attempts"]) for row in rows if row["attempts"] != "0"}


def test_run_all_goes_past_every_mistake_and_costs_nothing_for_what_is_untouched(notebook):
    write(notebook, "ten", "moves = [2**n for n in range(10)]\nanswer = sum(moves)")
    write(notebook, "twice", "def twice(n):\n    return twice(n)\nprint('trying')\ntwice(1)")
    write(notebook, "why", 'answer = """It stops at "0"\nand \\dots "ends""""')
    write(notebook, "two", "answer = move 0 1")
    write(notebook, "route", "answer = A, B, C")
    run_all(notebook)
    assert "Ready, Ann Lee." in said(notebook.cells[1])
    assert "Not begun." in said(cell_of(notebook, "total"))
    assert "trying" in said(cell_of(notebook, "twice"))
    assert "RecursionError" in said(cell_of(notebook, "twice"))
    assert "NameError" not in said(cell_of(notebook, "route"))
    assert "Not begun." in said(cell_of(notebook, "count"))
    assert marks() == {
        "ten": ("done", "1"),
        "twice": ("open", "1"),
        "why": ("written", "1"),
        "route": ("done", "1"),
    }


def test_a_function_is_ordinary_python_and_may_use_other_cells(notebook):
    write(notebook, "total", "def total(n):\n    return add(half(n * n), half(n + 1))\n%time 1")
    write(notebook, "twice", "def twice(n):\n    return total(n) - 1", ', then="trace case"')
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell("TWO = 2\ndef half(n):\n    return n // TWO")
    )
    notebook.cells.append(nbformat.v4.new_code_cell("print(total(4))"))
    run_all(notebook)
    assert "Correct!" in said(cell_of(notebook, "total"))
    assert 'type="range"' in cell_of(notebook, "twice").outputs[-1].data["text/html"]
    assert said(notebook.cells[-1]) == "10"


@pytest.mark.parametrize("front_end", ["jupyter", "colab"])
def test_a_new_machine_takes_up_the_work_in_the_saved_notebook(notebook, monkeypatch, front_end):
    write(notebook, "ten", "answer = 1023")
    run_all(notebook)
    shutil.rmtree("hanoi_home")
    if front_end == "jupyter":
        monkeypatch.setenv("JPY_SESSION_NAME", "served/from/elsewhere/lab.ipynb")
    else:
        stand_in = """import json, sys, types
sys.modules["google.colab._message"] = types.SimpleNamespace(
    blocking_request=lambda *_, **__: {"ipynb": json.load(open("lab.ipynb"))})"""
        notebook.cells.insert(0, nbformat.v4.new_code_cell(stand_in))
    write(notebook, "ten", "answer = 5")
    run_all(notebook)
    assert marks() == {"ten": ("done", "2")}


def test_without_the_wheel_the_first_cell_says_what_to_do(notebook):
    hide = "import importlib.util\nimportlib.util.find_spec = lambda name: None"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(hide))
    with pytest.raises(CellExecutionError, match="Get the file hanoi_shell"):
        run_all(notebook)
    assert "hanoi-lab:" not in "".join(notebook.cells[2].outputs[0].traceback)
