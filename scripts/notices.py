#!/usr/bin/env python3
"""Write THIRD-PARTY-NOTICES.txt. Run it whenever Cargo.lock changes.

It needs cargo-about: `cargo install --locked --features cli cargo-about`.
"""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VENDORED = {"D3": "d3-LICENSE.txt", "The font Arimo": "arimo-LICENSE.txt"}
RULE = "=" * 80
PREFACE = """\
The ostov command and Python package contain the works below, under these terms.
Where a work offers a choice of licences, one is shown. The list covers Linux,
macOS and Windows, so no one build has them all. scripts/notices.py writes it.
"""

Json = dict[str, Any]


def survey() -> Json:
    """The crates of the binding, which holds the command, and the licences that apply."""
    subprocess.run(["cargo", "fetch", "--locked", "--quiet"], cwd=ROOT, check=True)
    command = "cargo about generate --frozen --fail --all-features --format json"
    files = "--config scripts/notices.toml --manifest-path crates/ostov-py/Cargo.toml"
    found: Json = json.loads(subprocess.check_output(f"{command} {files}".split(), cwd=ROOT))
    return found


def texts(crate: Json, licence: Json) -> Iterator[str]:
    folder = Path(crate["manifest_path"]).parent
    # For a file that it does not recognise, cargo-about gives a template with no copyright line.
    is_template = not licence["source_path"] and licence["id"] != "Apache-2.0"
    own = sorted(folder.glob("LICEN[CS]E*")) if is_template else []
    if not own:
        authors = ", ".join(crate["authors"]) or f"The authors of {crate['name']}"
        yield f"By: {authors}\n\n{licence['text']}" if is_template else licence["text"]
    # It also leaves out Apache's NOTICE files, and the licences of bundled C libraries.
    for path in [*own, *sorted(folder.glob("NOTICE*")), *sorted(folder.glob("*/LICENSE"))]:
        yield path.read_text("utf-8")


def notices() -> Iterator[tuple[str, str]]:
    """Each work's name with a text that must go with it."""
    for work, name in VENDORED.items():
        yield work, (ROOT / "crates/ostov-report/vendor" / name).read_text("utf-8")
    for licence in survey()["licenses"]:
        for crate in (use["crate"] for use in licence["used_by"]):
            if crate["source"]:
                work = f"{crate['name']} v{crate['version']}"
                yield from ((work, text) for text in texts(crate, licence))


def main() -> None:
    works: dict[str, set[str]] = defaultdict(set)
    wording: dict[str, str] = {}
    for work, text in notices():
        words = " ".join(text.split())
        works[words].add(work)
        wording.setdefault(words, "\n".join(line.rstrip() for line in text.splitlines()))
    sections = (
        "\n".join([RULE, *sorted(works[words]), RULE, "", text.strip("\n"), ""])
        for words, text in wording.items()
    )
    (ROOT / "THIRD-PARTY-NOTICES.txt").write_text("\n".join([PREFACE, *sections]), "utf-8")


if __name__ == "__main__":
    main()
