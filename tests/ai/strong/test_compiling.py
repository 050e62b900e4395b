import subprocess
import threading

import pytest
from filelock import FileLock

from bot.ai import SearchUnavailable, can_search, warm_up
from bot.ai.strong import cgroup, compiling, kernels

KILLED = subprocess.CompletedProcess((), -9, b"", b"")
MIB = 2**20


@pytest.fixture(autouse=True)
def _cold_host(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cgroup, "_ROOT", tmp_path)
    monkeypatch.setattr(kernels, "_loaded", None)
    monkeypatch.setattr(kernels, "_failure", None)


@pytest.fixture
def compiles(monkeypatch):
    """What the child process gives, in turn."""
    results = [subprocess.CompletedProcess((), 0, code) for code in (b"first", b"second")]
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: results.pop(0))
    return results


def test_the_code_is_compiled_once_and_again_only_if_its_file_is_damaged(compiles, tmp_path):
    assert kernels.machine_code() == kernels.machine_code() == b"first"
    (saved,) = tmp_path.glob("cache/*.bin")
    saved.write_bytes(saved.read_bytes()[:-1])
    assert kernels.machine_code() == b"second"


def test_a_cache_that_cannot_be_written_costs_only_a_warning(compiles, tmp_path, caplog):
    (tmp_path / "cache").touch()
    assert kernels.machine_code() == b"first"
    assert "compiled at every start" in caplog.text


def test_a_failed_compile_says_why(compiles):
    compiles[0] = subprocess.CompletedProcess((), 1, b"", b"Traceback\nMemoryError\n")
    with pytest.raises(RuntimeError, match=r"did not compile .* MemoryError"):
        kernels.machine_code()


def test_a_failure_is_remembered_until_it_is_forgotten(compiles):
    compiles[0] = KILLED
    for _ in range(2):
        with pytest.raises(SearchUnavailable, match=r"want of memory.*doctor --compile"):
            kernels.machine_code()
    compiling.forget_failed_compiles()
    assert kernels.machine_code() == b"second"


def test_with_no_cache_a_process_still_tries_only_once(compiles, tmp_path):
    (tmp_path / "cache").touch()
    compiles[0] = KILLED
    with pytest.raises(SearchUnavailable):
        warm_up()
    assert (can_search(), len(compiles)) == (False, 1)


@pytest.mark.parametrize("signal", [1, 2, 15])
def test_stopping_the_bot_during_the_compile_is_no_failure(compiles, signal):
    compiles[0] = subprocess.CompletedProcess((), -signal, b"", b"")
    with pytest.raises(SearchUnavailable, match="interrupted"):
        kernels.machine_code()
    assert kernels.machine_code() == b"second"


def test_a_child_that_hangs_is_given_up(monkeypatch):
    def hang(command, *, timeout, **_):
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(subprocess, "run", hang)
    with pytest.raises(SearchUnavailable, match="took over 600 s"):
        kernels.machine_code()


def test_another_process_is_not_waited_for_without_end(compiles, tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "TIME_LIMIT", 0)
    (tmp_path / "cache").mkdir()
    with FileLock(tmp_path / "cache/search.lock"), pytest.raises(SearchUnavailable, match="Anoth"):
        kernels.machine_code()
    assert kernels.machine_code() == b"first"


def test_can_search_does_not_wait_out_another_threads_compile(monkeypatch):
    monkeypatch.setattr(kernels, "_PATIENCE", 0)
    answers = []
    asker = threading.Thread(target=lambda: answers.append(can_search()))
    with kernels._lock:
        asker.start()
        asker.join(10)
        assert answers == [False]


@pytest.mark.parametrize(
    ("name", "use"), [("memory.max", "anon"), ("memory/memory.limit_in_bytes", "total_rss")]
)
def test_a_small_container_is_spared_and_a_new_limit_is_a_new_try(compiles, tmp_path, name, use):
    limit = tmp_path / name
    limit.parent.mkdir(exist_ok=True)
    limit.with_name("memory.stat").write_text(f"cache 5\n{use} {106 * MIB}\n")
    compiles[0] = KILLED
    for size, words in ((256, "only 150 of this container's 256"), (300, "killed")):
        limit.write_text(f"{size * MIB}\n")
        with pytest.raises(SearchUnavailable, match=words):
            kernels.machine_code()
    limit.write_text(f"{512 * MIB}\n")
    assert kernels.machine_code() == b"second"
