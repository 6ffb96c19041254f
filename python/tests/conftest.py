import hanoi_shell
import pytest


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ["HANOI_HOME", "IPYTHONDIR", "JUPYTER_DATA_DIR"]:
        monkeypatch.setenv(variable, str(tmp_path / variable.lower()))
    monkeypatch.setenv("HANOI_TEST_ENTROPY", "1")


@pytest.fixture
def shell():
    with hanoi_shell.Shell(seed=1) as shell:
        yield shell
