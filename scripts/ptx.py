"""Compile the GPU kernels to PTX, which is committed so that building needs no CUDA toolkit.

    pip install nvidia-cuda-nvrtc-cu11==11.8.89
    python scripts/ptx.py

The compiler is an old one because a driver loads only PTX that is no newer than itself.
"""

import ctypes
import hashlib
import sys
from importlib.metadata import distribution
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "crates/ostov/src/kernel/cuda/tiles.cu"
OPTIONS = [b"--gpu-architecture=compute_80", b"--std=c++17"]


def compile_to_ptx(source: bytes) -> bytes:
    folder = Path(str(distribution("nvidia-cuda-nvrtc-cu11").locate_file("nvidia/cuda_nvrtc/lib")))
    ctypes.CDLL(folder / "libnvrtc-builtins.so.11.8")
    nvrtc, program = ctypes.CDLL(folder / "libnvrtc.so.11.2"), ctypes.c_void_p()

    def output(kind: str) -> bytes:
        size = ctypes.c_size_t()
        getattr(nvrtc, f"nvrtcGet{kind}Size")(program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value)
        getattr(nvrtc, f"nvrtcGet{kind}")(program, text)
        return text.value

    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source, SOURCE.name.encode(), 0, None, None)
    if nvrtc.nvrtcCompileProgram(program, len(OPTIONS), (ctypes.c_char_p * len(OPTIONS))(*OPTIONS)):
        sys.exit(output("ProgramLog").decode())
    return output("PTX")


if __name__ == "__main__":
    code = SOURCE.read_text("utf-8").encode()
    stamp = f"// From {SOURCE.name}, whose SHA-256 is {hashlib.sha256(code).hexdigest()}\n"
    SOURCE.with_suffix(".ptx").write_bytes(stamp.encode() + compile_to_ptx(code))
