"""Progress and Ctrl-C, in a real terminal and a real notebook kernel."""

import os
import signal
import subprocess
import sys
import threading
import time

import nbformat
import pytest
from nbclient import NotebookClient

from fairfight.engine.threads import in_order, stop_if_abandoned


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_terminal_shows_progress_and_ctrl_c_stops_the_run(workers):
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = ["savage", "trait", "d8", "--trials", "1e12", "--workers", workers]
    with subprocess.Popen(
        [sys.executable, "-m", "fairfight", *command],
        stdout=subprocess.PIPE,
        stderr=terminal,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while b"trials/s" not in shown:
                shown += os.read(screen, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
            assert process.stdout.read() == b""
        finally:
            process.kill()
            os.close(screen)


def test_a_notebooks_own_scenario_runs_with_progress():
    source = """
import pickle
import fairfight as ff
from fairfight.engine import progress
progress._QUIET_SECONDS = 0

@ff.scenario
def sword(dice, bonus=0):
    return {"hit": dice.roll(6) + bonus >= 4}

copy = pickle.loads(pickle.dumps(sword(bonus=1)))
ff.simulate(copy, seed=1, workers=2).plot("hit")
ff.exact(copy)
"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    outputs = NotebookClient(notebook, timeout=120).execute().cells[0].outputs
    assert any("trials/s" in output.get("text", "") for output in outputs)
    assert any("66.67%" in output.get("data", {}).get("text/plain", "") for output in outputs)
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_an_abandoned_run_stops_its_threads():
    started, stopped = threading.Event(), threading.Event()

    def work(item):
        if item == 0:
            return started.wait(60)
        started.set()
        try:
            while not stopped.wait(0.001):
                stop_if_abandoned()
        finally:
            stopped.set()

    results = in_order(work, range(2), 2)
    next(results)
    results.close()
    ended_by_itself = stopped.wait(60)
    stopped.set()
    assert ended_by_itself


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_a_tournaments_processes_without_a_traceback(tmp_path):
    rows = [f"Model {n},{3 + n % 3},{5 + n // 3}" for n in range(60)]
    (tmp_path / "many.csv").write_text("\n".join(["name,melee,wounds", *rows]))
    command = "bushido balance many.csv --workers 2 --keep kept"
    with subprocess.Popen(
        [sys.executable, "-m", "fairfight", *command.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while len(list(tmp_path.glob("kept/*/*.json"))) < 20 and process.poll() is None:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            assert b"Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 130
        finally:
            process.kill()
