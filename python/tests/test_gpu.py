"""`device="cuda"`: the same edges as the processor's, or a clear error."""

import hashlib
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from test_process import output_of, posix_only

import ostov

needs_gpu = pytest.mark.skipif(not shutil.which("nvidia-smi"), reason="needs an NVIDIA GPU")
METRICS = ["euclidean", "sqeuclidean", "seuclidean", "mahalanobis", "cosine", "correlation"]


def clusters(rows, columns):
    rng = np.random.default_rng(rows)
    centres = rng.normal(size=(rows // 40, columns))
    points = centres[rng.integers(len(centres), size=rows)] + rng.normal(size=(rows, columns))
    points[::50] = points[1::50]
    return points


def assert_same(tree, expected):
    np.testing.assert_array_equal(tree.edges, expected.edges)
    np.testing.assert_array_equal(tree.weights, expected.weights)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"metric": "manhattan"}, "the manhattan metric"),
        ({"metric": lambda a, b: 1.0}, "functions"),
        ({"algorithm": "prim"}, "the prim algorithm"),
        ({"box": 9}, "a periodic box"),
    ],
)
def test_what_a_gpu_cannot_do_is_refused(options, reason):
    with pytest.raises(ValueError, match=f"cuda device does not take .*{reason}"):
        ostov.spanning_tree([[0, 1], [2, 3]], device="cuda", **options)


def test_the_compiled_kernels_are_those_of_their_source():
    source = Path(__file__).parents[2] / "crates/ostov/src/kernel/cuda/tiles.cu"
    digest = hashlib.sha256(source.read_text("utf-8").encode()).hexdigest()
    stamp = source.with_suffix(".ptx").read_text().partition("\n")[0]
    assert digest in stamp, "run scripts/ptx.py"


def test_an_unknown_device_lists_the_known():
    with pytest.raises(ValueError, match="choose from cpu, cuda"):
        ostov.spanning_tree([0, 1], device="gpu")


def test_without_a_gpu_asking_for_one_is_an_error():
    script = "import ostov; ostov.spanning_tree([0, 1], device='cuda')"
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    done = subprocess.run([sys.executable, "-c", script], env=hidden, capture_output=True)
    assert b"RuntimeError: cannot use the GPU" in done.stderr
    command = [sys.executable, "-m", "ostov", "tree", "unread.csv", "--device", "cuda"]
    done = subprocess.run(command, env=hidden, capture_output=True)
    assert done.returncode == 1
    assert b"cannot use the GPU" in done.stderr


@needs_gpu
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64, np.int8])
def test_the_edges_are_those_of_the_processor(metric, dtype):
    points = (10 * clusters(20_000, 100)).astype(dtype)
    assert_same(
        ostov.spanning_tree(points, metric, device="cuda"), ostov.spanning_tree(points, metric)
    )


@needs_gpu
def test_estimators_and_catalogues_take_a_device():
    points = clusters(20_000, 64)
    assert_same(
        ostov.HDBSCAN(10, device="cuda").fit(points).tree_, ostov.HDBSCAN(10).fit(points).tree_
    )
    catalogue = ostov.Catalogue(points[:10_000], device="cuda")
    catalogue.add(points[10_000:], device="cuda")
    assert_same(catalogue.tree, ostov.spanning_tree(points))


@needs_gpu
@pytest.mark.parametrize("task", [["tree"], ["cluster", "-t", "0.3"]])
def test_the_command_prints_what_the_processor_does(task, tmp_path):
    np.save(tmp_path / "points.npy", clusters(20_000, 64))
    command = [sys.executable, "-m", "ostov", *task, tmp_path / "points.npy", "--metric", "cosine"]
    printed = subprocess.check_output([*command, "--device", "cuda"])
    assert printed == subprocess.check_output(command)


@needs_gpu
def test_the_command_refuses_a_file_that_proves_to_hold_edges():
    command = [sys.executable, "-m", "ostov", "tree", "-", "--device", "cuda"]
    done = subprocess.run(command, input=b"source,target,weight\na,b,1\n", capture_output=True)
    assert b"does not take edges" in done.stderr


@needs_gpu
def test_threads_share_the_gpu():
    inputs = [clusters(rows, 64) for rows in range(20_000, 28_000, 2000)]
    with ThreadPoolExecutor(len(inputs)) as pool:
        trees = pool.map(lambda points: ostov.spanning_tree(points, device="cuda"), inputs)
    for tree, points in zip(trees, inputs, strict=True):
        assert_same(tree, ostov.spanning_tree(points))


@needs_gpu
@posix_only
def test_ctrl_c_stops_a_call_and_the_next_one_works():
    script = """
        import os, signal, threading, numpy as np, ostov
        endless = np.random.default_rng(0).integers(256, size=(10_000_000, 64), dtype=np.uint8)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            ostov.spanning_tree(endless, device="cuda")
        except KeyboardInterrupt:
            print(ostov.spanning_tree([0, 2], algorithm="kruskal", device="cuda").weights)
    """
    assert output_of(script) == "[2.]"


@needs_gpu
@posix_only
def test_a_child_forked_after_a_call_gets_an_error():
    script = """
        import multiprocessing, ostov
        ostov.spanning_tree([0, 2], device="cuda")
        with multiprocessing.get_context("fork").Pool(1) as pool:
            try:
                pool.apply(ostov.spanning_tree, [[0, 2]], dict(device="cuda"))
            except RuntimeError as error:
                print(error)
    """
    assert output_of(script).startswith("cannot use the GPU")
