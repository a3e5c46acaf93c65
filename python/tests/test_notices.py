"""The third-party notices keep up with what is built in."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
NOTICES = (ROOT / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
ADVICE = "run scripts/notices.py"


def test_every_shipped_crate_is_listed():
    command = "cargo tree --locked --package ostov-py --edges normal,no-proc-macro --prefix none"
    lines = subprocess.check_output(command.split(), cwd=ROOT, text=True).splitlines()
    crates = {" ".join(line.split()[:2]) for line in lines if not line.startswith("ostov")}
    assert crates
    assert crates - set(NOTICES.splitlines()) == set(), ADVICE


def test_every_vendored_licence_is_there():
    licences = list(ROOT.glob("crates/*/vendor/*-LICENSE.txt"))
    assert licences
    for licence in licences:
        assert " ".join(licence.read_text("utf-8").split()) in " ".join(NOTICES.split()), ADVICE
