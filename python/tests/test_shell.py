"""Commands, graphs, hand-ins, and the life of the child process."""

import gc
import subprocess
import sys

import networkx as nx
import psutil
import pytest
from hanoi_shell import Error, Shell


def test_the_game_lasts_between_calls(shell):
    shell.run("move 0 1")
    reply = shell.run("move 0 2")
    assert reply.data["position"] == "2 0 1"
    assert "2 moves made" in reply.text
    assert "<svg" in reply._repr_html_()


def test_a_failure_raises_and_keeps_what_came_before(shell):
    with pytest.raises(Error, match="larger disk") as failure:
        shell.run("move 0 1; move 0 1")
    assert failure.value.kind == "illegal_move"
    assert "1 move made" in failure.value.reply.text
    assert shell.run("show").data["moves_made"] == 1


def test_numbers_keep_all_their_digits(shell):
    assert shell.run("count 20000").data["moves_needed"] == 2**20000 - 1


def test_a_function_in_a_cell_may_have_empty_lines(shell):
    cell = """
        def twice(n):
            both = 2 * n

            return both

        new 4
        call twice(hanoi.num_disks)
    """
    assert shell.run(cell).data["value"] == "8"


def test_edit_says_what_to_do_instead(shell):
    with pytest.raises(Error, match="a cell is the editor"):
        shell.run("edit")


@pytest.mark.parametrize(
    ("graph", "ends", "path"),
    [
        ({"a": ["b"], "b": {"c"}}, "a c", ["a", "b", "c"]),
        ({"a": ["b"]}, "b a", None),
        ([(1, 2), (2, 3)], "3 1", ["3", "2", "1"]),
        ([[0, 1], [1, 2], [2, 0]], "0 2", ["0", "2"]),
        ([(0, 1), (1, 0)], "0 1", ["0", "1"]),
        ([(0, 1, 1), (1, 2, 1), (2, 0, 1)], "1 0", ["1", "0"]),
        ({"Zoë": ["it's; #1"], "it's; #1": ["東京"]}, "Zoë 東京", ["Zoë", "it's; #1", "東京"]),
        ({(0, 0): [((0, 1), 5)], (0, 1): []}, "(0,0) (0,1)", ["(0, 0)", "(0, 1)"]),
        (nx.to_numpy_array(nx.path_graph(3)), "2 0", ["2", "1", "0"]),
        (list(nx.to_numpy_array(nx.path_graph(3), dtype=int)), "2 0", ["2", "1", "0"]),
        (nx.path_graph(3), "2 0", ["2", "1", "0"]),
        (nx.path_graph(3).edges, "2 0", ["2", "1", "0"]),
        (nx.DiGraph([("a", "b")]), "b a", None),
        (nx.empty_graph(2), "0 1", None),
        (nx.MultiGraph([("a", "b", {"weight": 5}), ("a", "b")]), "b a", ["b", "a"]),
        (nx.Graph([("nodes", "edges")]), "nodes edges", ["nodes", "edges"]),
        (nx.grid_2d_graph(1, 2), '"(0, 0)" "(0, 1)"', ["(0, 0)", "(0, 1)"]),
    ],
)
def test_graphs_go_straight_in(shell, graph, ends, path):
    shell.use_graph(graph)
    assert shell.run(f"path {ends}").data["path"] == path


def test_a_large_graph_goes_in_whole(shell):
    assert shell.use_graph(nx.cycle_graph(20_000)).data["arc_count"] == 40_000


def test_text_is_not_a_graph(shell):
    with pytest.raises(Error, match="a list of edges"):
        shell.use_graph("words; new 5")


def test_work_moves_to_another_machine(shell, tmp_path):
    shell.run("learn game; move 0 1; move 0 2; move 1 2")
    assert shell.hand_in("Ann O'Neil", "ann.json").data["done"] == 1
    with Shell(home=tmp_path / "elsewhere") as other:
        assert other.restore(tmp_path / "ann.json").data["restored"] == 1
        assert other.run("learn game; tasks").data["task"] == "legal"


def test_files_follow_the_working_folder(shell, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir("inner")
    shell.run("save game.json")
    assert (tmp_path / "inner" / "game.json").exists()


def test_a_shell_that_is_dropped_leaves_no_child():
    before = psutil.Process().children()
    Shell().run("show")
    gc.collect()
    assert psutil.Process().children() == before


def test_a_shell_that_has_ended_says_so(shell):
    shell.run("show")
    (child,) = psutil.Process().children()
    child.kill()
    with pytest.raises(Error, match="has ended"):
        shell.run("show")
    with pytest.raises(Error, match="is closed"):
        shell.run("show")


def test_a_wrong_flag_is_explained():
    with pytest.raises(Error, match="--seed"), Shell(seed=-1) as shell:
        shell.run("show")


def test_a_program_needs_no_path_and_no_close(monkeypatch):
    monkeypatch.setenv("PATH", "")
    program = (
        "import hanoi_shell; s = hanoi_shell.Shell(); print(s.run('call 6 * 7').data['value'])"
    )
    done = subprocess.run([sys.executable, "-X", "dev", "-c", program], capture_output=True)
    assert (done.stdout.strip(), done.stderr) == (b"42", b"")


def test_another_students_hand_in_needs_a_yes(shell):
    shell.run("learn game; 0 1; 0 2; 1 2")
    shell.hand_in("Ann", "ann.json")
    with Shell(student="Ben") as ben:
        with pytest.raises(Error, match="hand-in of Ann"):
            ben.restore("ann.json")
        assert ben.restore("ann.json", yes=True).data["done"] == 1
