import subprocess
import sys

import pytest

from implicit_summ import UserError
from implicit_summ.output.journal import resumable
from implicit_summ.store.fingerprint import files_digest

KILLED = """
import os, pathlib, signal, sys
from implicit_summ.output.journal import resumable

def records(journal):
    yield from journal.once("a", lambda: [{"n": "old"}])
    os.kill(os.getpid(), signal.SIGKILL)

with resumable(pathlib.Path(sys.argv[1]), "key") as journal:
    journal.write(records(journal))
"""


def interrupted(out, key, value, inputs="ab"):
    """What each input gave in a run that did not finish."""
    with pytest.raises(KeyboardInterrupt), resumable(out, key) as journal:
        found = [journal.once(each, lambda: [value])[0] for each in inputs]
        raise KeyboardInterrupt
    return found


def test_a_killed_run_goes_on_and_leaves_only_the_file(tmp_path):
    out = tmp_path / "out.jsonl"
    out.write_text("earlier")
    assert subprocess.run([sys.executable, "-c", KILLED, out]).returncode == -9
    assert out.read_text() == "earlier"
    with resumable(out, "key") as journal:
        journal.write(journal.once(each, lambda: [{"n": "new"}])[0] for each in "ab")
    assert out.read_text() == '{"n": "old"}\n{"n": "new"}\n'
    assert list(tmp_path.iterdir()) == [out]


def test_other_options_and_inputs_neither_use_nor_destroy_earlier_work(tmp_path):
    out = tmp_path / "out.csv"
    interrupted(out, "key", 1)
    assert interrupted(out, "other", 2) == [2, 2]
    assert interrupted(out, "key", 3, "acb") == [1, 3, 1]


def test_a_damaged_entry_is_done_again_once(tmp_path):
    out = tmp_path / "out.csv"
    interrupted(out, "key", 1, inputs="a")
    (file,) = tmp_path.rglob("journal.sqlite")
    file.write_bytes(file.read_bytes().replace(b" [1]", b" [7]"))
    assert interrupted(out, "key", 2) == interrupted(out, "key", 3) == [2, 2]


def test_a_second_run_is_refused_and_harms_nothing(tmp_path):
    with resumable(tmp_path / "out.csv", "key") as journal:
        with pytest.raises(UserError, match="another run"), resumable(tmp_path / "out.csv", "b"):
            pass
        assert journal.folder.is_dir()


def test_work_files_outlast_a_failure_and_an_empty_folder_does_not(tmp_path):
    interrupted(tmp_path / "out.csv", "key", 1, inputs="")
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(UserError), resumable(tmp_path / "out.csv", "key") as journal:
        (journal.folder / "fold").write_text("fitted")
        raise UserError("broken")
    with resumable(tmp_path / "out.csv", "key") as journal:
        assert (journal.folder / "fold").read_text() == "fitted"


def test_a_model_is_known_by_its_content(tmp_path):
    digests = []
    for content in "aba":
        (tmp_path / "weights").write_text(content)
        digests.append(files_digest(tmp_path))
    assert digests[0] == digests[2] != digests[1]
