"""Every page's examples run and print what the page shows, and its links lead somewhere.

docs/developing.md has the rules. `python test_manual.py PAGE` runs one page in the current folder.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "examples/README.md"]
EXAMPLE = re.compile(
    r"(?P<mark>^<!-- not run: .+ -->\n+)?"
    r"^```(?P<language>\w*)\n(?P<code>(?:.*\n)*?)```$"
    r"(?:\n\n```text\n(?P<shown>(?:.*\n)*?)```$)?",
    re.MULTILINE,
)
LEEWAY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
HANG_SECONDS = 300


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples(page, *languages):
    found = EXAMPLE.finditer(page.read_text("utf-8"))
    return [each for each in found if each["language"] in languages and not each["mark"]]


def pages_with(*languages):
    return [page for page in PAGES if examples(page, *languages)]


def run_shell(code):
    script = code.replace("cargo run --release --", "ostov")
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{code}\n{done.stdout.decode()}"
    return done.stdout.decode()


def run_page(page):
    variables = {"__name__": "__main__"}
    for example in examples(page, "sh", "python", "pycon"):
        code, line = example["code"], example.string.count("\n", 0, example.start("code"))
        if example["language"] == "pycon":
            session = doctest.DocTestParser().get_doctest(code, variables, "", str(page), line)
            assert not doctest.DocTestRunner(optionflags=LEEWAY).run(session, clear_globs=False)[0]
            variables = session.globs
            continue
        if example["language"] == "sh":
            printed = run_shell(code)
        else:
            with redirect_stdout(StringIO()) as output:
                exec(compile("\n" * line + code, page, "exec"), variables)
            printed = output.getvalue()
        if example["shown"]:
            agrees = doctest.OutputChecker().check_output(example["shown"], printed, LEEWAY)
            assert agrees, f"line {line} printed:\n{printed}"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    shutil.copytree(ROOT / "examples", folder / "examples")
    subprocess.run([sys.executable, "examples/samples.py"], cwd=folder, check=True)
    return folder


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
@pytest.mark.parametrize("page", pages_with("sh", "python", "pycon"), ids=name_of)
def test_examples_run_as_shown(page, samples, tmp_path):
    shutil.copytree(samples, tmp_path, dirs_exist_ok=True)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    # An install that lacks its mark must fail, not change this environment.
    env = os.environ | {"PATH": path, "MPLBACKEND": "agg", "PIP_NO_INDEX": "1"}
    command = [sys.executable, __file__, page]
    subprocess.run(command, cwd=tmp_path, env=env, check=True, timeout=HANG_SECONDS)


def test_rust_examples_are_doctests():
    listed = re.findall(
        r'"\.\./\.\./\.\./(.+)"', (ROOT / "crates/ostov-manual/src/lib.rs").read_text()
    )
    assert sorted(listed) == sorted(map(name_of, pages_with("rust")))


def prose(page):
    return EXAMPLE.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert set(PAGES[1:]) - linked == set()


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
