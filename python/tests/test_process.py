"""Imports, threads, signals, `fork` and the command, each in a process of its own."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from textwrap import dedent

import pytest

HANG_SECONDS = 60
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and POSIX signals")

COMMANDS = [[Path(sysconfig.get_path("scripts"), "ostov")], [sys.executable, "-m", "ostov"]]

# Noise this wide has no shortcut: any algorithm needs many minutes.
ENDLESS_DATA = """
    import numpy as np, ostov
    endless = np.random.default_rng(0).integers(256, size=(1_000_000, 48), dtype=np.uint8)
"""


def output_of(*scripts):
    command = [sys.executable, "-c", "".join(map(dedent, scripts))]
    return subprocess.check_output(command, text=True, timeout=HANG_SECONDS).strip()


def test_importing_loads_no_other_package():
    script = """
        import sys, ostov
        print({"numpy", "pandas", "scipy", "sklearn"} & set(sys.modules))
    """
    assert output_of(script) == "set()"


def test_numpy_is_the_only_dependency():
    script = """
        import sys
        sys.modules.update(pandas=None, polars=None, pyarrow=None, scipy=None, sklearn=None)
        from ostov import *
        points = [[0], [1], [5]]
        print(SingleLinkage(2).fit_predict(points), linkage(points)[:, 2])
        print(spanning_forest(["a"], ["b"], [1]).ids)
    """
    assert output_of(script) == "[0 0 1] [1. 4.]\n['a' 'b']"


def test_other_threads_run_during_a_call():
    script = """
        import threading, time
        call = threading.Thread(target=ostov.spanning_tree, args=[endless], daemon=True)
        call.start()
        for _ in range(20):
            time.sleep(0.01)
        print(call.is_alive())
    """
    assert output_of(ENDLESS_DATA, script) == "True"


@posix_only
@pytest.mark.parametrize("algorithm", ["auto", "kruskal", "prim", "boruvka"])
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_ctrl_c_stops_a_call_and_the_next_one_works(algorithm, n_jobs):
    script = f"""
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            ostov.spanning_tree(endless, algorithm={algorithm!r}, n_jobs={n_jobs})
        except KeyboardInterrupt:
            print(ostov.spanning_tree([0, 2]).weights)
    """
    assert output_of(ENDLESS_DATA, script) == "[2.]"


@posix_only
def test_ctrl_c_stops_an_addition_and_leaves_the_catalogue_as_it_was():
    script = """
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        catalogue = ostov.Catalogue(endless[:3])
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            catalogue.add(endless[3:])
        except KeyboardInterrupt:
            catalogue.add(endless[3:5])
            print(np.array_equal(catalogue.tree.edges, ostov.spanning_tree(endless[:5]).edges))
    """
    assert output_of(ENDLESS_DATA, script) == "True"


@posix_only
@pytest.mark.parametrize("function", ["max", "lambda a, b: b - a"])
def test_ctrl_c_stops_a_function_even_one_written_in_c(function):
    script = f"""
        import os, ostov, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            ostov.spanning_tree(range(200_000), {function})
        except KeyboardInterrupt:
            print("stopped")
    """
    assert output_of(script) == "stopped"


@posix_only
@pytest.mark.parametrize("shape", [(30_000, 2), (3000, 64)])
def test_a_forked_child_can_call_again(shape):
    script = f"""
        import multiprocessing, numpy as np, ostov
        points = np.random.default_rng(0).random({shape})
        parent = ostov.spanning_tree(points, n_jobs=2)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            call = pool.apply_async(ostov.spanning_tree, [points], dict(n_jobs=2))
            child = call.get({HANG_SECONDS / 2})
        print(np.array_equal(child.edges, parent.edges))
    """
    assert output_of(script) == "True"


@pytest.mark.parametrize("command", COMMANDS, ids=["script", "module"])
def test_the_command_clusters_and_reports_its_status(command):
    def run(*arguments, table=""):
        return subprocess.run([*command, *arguments], input=table, capture_output=True, text=True)

    done = run("cluster", "-", "-k", "2", table="id,x\na,0\nb,1\nc,5\n")
    assert (done.returncode, done.stdout.split()[1:]) == (0, ["a,0", "b,0", "c,1"])
    assert run("cluster", "-", "-k", "2").returncode == 1
    misused = run("cluster", "--no-such-flag")
    assert misused.returncode == 2
    assert "ostov cluster" in misused.stderr


@posix_only
@pytest.mark.parametrize("command", COMMANDS, ids=["script", "module"])
def test_ctrl_c_stops_the_command(command):
    with subprocess.Popen(
        [*command, "tree", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so the write returns only once the command is reading.
        process.stdin.write(b"1,2\n" * 500_000)
        process.send_signal(signal.SIGINT)
        assert process.wait(HANG_SECONDS) == -signal.SIGINT
        assert b"Traceback" not in process.stderr.read()
