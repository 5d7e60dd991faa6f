"""The manual's links lead somewhere, its commands work, and they open no connection."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from running import run

from implicit_summ.cli.main import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "notebooks/README.md"]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
# `.ci/run` installs, and a tally needs sheets that people have filled in.
NOT_RUN = re.compile(r"^(make|pip|python3 -m venv) |blind tally|tally_blind")


def tokens(page):
    text = page.read_text()
    if page.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        text = "\n\n".join(
            "".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"
        )
    return MarkdownIt().enable("table").parse(text)


def anchors(page):
    found = tokens(page)
    headings = [
        found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open"
    ]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def script(page):
    """The `sh` and `python` blocks of a page, if one of that kind uses the sample."""
    parts = []
    for language, form in (("sh", "{}"), ("python", "python - <<'END'\n{}END")):
        blocks = [
            token.content
            for token in tokens(page)
            if token.type == "fence" and token.info == language
        ]
        parts += map(form.format, blocks if "01_raw/sample" in "".join(blocks) else [])
    return "\n".join(line for line in "\n".join(parts).splitlines() if not NOT_RUN.search(line))


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    inner = [child for token in tokens(page) for child in token.children or ()]
    links = [child.attrs.get("href") or child.attrs.get("src") for child in inner if child.attrs]
    broken = []
    for link in (link for link in links if not link.startswith("http")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


def test_the_readme_names_every_page():
    readme = (ROOT / "README.md").read_text()
    assert not [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name}" not in readme]


def test_an_example_names_every_command():
    blocks = [
        token.content
        for page in PAGES
        for token in tokens(page)
        if token.type == "fence" and page.name != "reference.md"
    ]
    assert not [name for name in main.commands if f"implicit-summ {name}" not in "".join(blocks)]


@pytest.mark.parametrize("page", list(filter(script, PAGES)), ids=lambda page: page.name)
def test_commands_on_the_sample_work(page, checkout, in_a_warm_shell):
    done = run(["bash", "-exc", script(page)], cwd=checkout, env=in_a_warm_shell)
    assert done.returncode == 0, done.stderr[-3000:]
    assert "Traceback" not in done.stderr
