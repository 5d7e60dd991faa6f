"""What the product writes is for its owner only, and what it replaces keeps its mode."""

import os
import stat

import pytest

from implicit_summ.output.journal import resumable
from implicit_summ.output.pages import write_page
from implicit_summ.output.tables import write_table
from implicit_summ.store.cache import Cache
from implicit_summ.store.files import new_folder, privately, write_text

WRITERS = {
    "t.json": lambda path: write_text(path, "text"),
    "t.html": lambda path: write_page(path, "text"),
    "t.csv": lambda path: write_table(path, [{"a": "text"}]),
    "t.xlsx": lambda path: write_table(path, [{"a": "text"}]),
    "t.sqlite": lambda path: Cache(path).put({"a": "text"}),
}


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(autouse=True)
def open_umask():
    before = os.umask(0)
    yield
    assert os.umask(before) == 0


@pytest.mark.parametrize("name", WRITERS)
def test_a_new_file_is_private_and_a_replaced_one_keeps_its_mode(tmp_path, name):
    tmp_path.chmod(0o755)
    path = tmp_path / "a" / "b" / name
    WRITERS[name](path)
    assert [mode(part) for part in (path, *path.parents[:3])] == [0o600, 0o700, 0o700, 0o755]
    path.chmod(0o640)
    WRITERS[name](path)
    assert mode(path) == 0o640


def test_a_file_is_written_where_its_link_leads(tmp_path):
    (tmp_path / "link.html").symlink_to("page.html")
    write_page(tmp_path / "link.html", "text")
    assert (tmp_path / "link.html").is_symlink() and (tmp_path / "page.html").read_text() == "text"


def test_a_folder_of_the_users_keeps_its_mode_and_its_new_files_are_private(tmp_path):
    model = tmp_path / "model"
    model.mkdir(0o750)
    (model / "shared").touch(0o644)
    with new_folder(model) as folder:
        assert mode(folder.parent) == 0o700
        (folder / "inner").mkdir()
        for name in ("shared", "inner/weights"):
            (folder / name).touch()
    found = [mode(model / name) for name in (".", "shared", "inner", "inner/weights")]
    assert found == [0o750, 0o644, 0o700, 0o600]


def test_unfinished_work_is_private(tmp_path):
    with resumable(tmp_path / "out.csv", "key") as journal:
        journal.once("a", lambda: ["text"])
        assert {mode(path) for path in tmp_path.rglob("*")} == {0o600, 0o700}


def test_the_umask_comes_back_when_threads_end_in_another_order():
    first, second = privately(), privately()
    first.__enter__(), second.__enter__()
    first.__exit__(None, None, None)
    assert os.umask(0o077) == 0o077
    second.__exit__(None, None, None)
