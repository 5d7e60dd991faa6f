import sqlite3
from contextlib import closing
from dataclasses import asdict, dataclass

from implicit_summ.store.cache import Cache, kept
from implicit_summ.store.checkpoint import Checkpoints
from implicit_summ.store.files import write_json
from implicit_summ.store.fingerprint import fingerprint


@dataclass
class Epoch:
    loss: float


def state_of(checkpoints):
    found = []
    checkpoints.load_into(lambda folder: found.append((folder / "weights").read_text()))
    return found


def test_work_is_done_once_for_each_input(tmp_path):
    cache = Cache(tmp_path / "cache.sqlite")
    assert [cache.once(key, lambda n=n: [n]) for n, key in enumerate("aba")] == [[0], [1], [0]]
    assert [Cache(None).once("a", lambda n=n: n) for n in (1, 2)] == [1, 2]


def test_the_answers_and_plans_of_the_first_release_are_reused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "scores.sqlite")) as database, database:
        database.execute("create table scores (key text primary key, answer)")
        database.execute("insert into scores values ('a', 0.0)")
    cache = Cache(tmp_path / "scores.sqlite", "scores")
    found = cache.answers("aba", ["x", "yy", "x"], lambda new: [enumerate(map(len, new))])
    assert found == [0.0, 2, 0.0]
    write_json(tmp_path / "plans" / f"{fingerprint('key')}.json", {"pairs": 7})
    assert kept(tmp_path, "plans", ["key"], dict) == {"pairs": 7}


def test_a_checkpoint_that_lost_its_checksums_is_not_trained_on(tmp_path, caplog):
    Checkpoints(tmp_path, Epoch).record(Epoch(1), lambda to: (to / "weights").write_text("a"))
    assert state_of(Checkpoints(tmp_path, Epoch)) == ["a"]
    (tmp_path / "state-1" / "checksums.json").unlink()
    assert Checkpoints(tmp_path, Epoch).rounds == []
    assert "starts again" in caplog.text


def test_the_epochs_of_the_first_release_go_on(tmp_path):
    write_json(tmp_path / "state" / "epochs.json", [asdict(Epoch(2)), asdict(Epoch(1))])
    (tmp_path / "state" / "weights").write_text("old")
    checkpoints = Checkpoints(tmp_path, Epoch)
    assert (checkpoints.rounds, state_of(checkpoints)) == ([Epoch(2), Epoch(1)], ["old"])
    checkpoints.record(Epoch(0), lambda to: (to / "weights").write_text("new"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rounds.json", "state-3"]
    assert state_of(Checkpoints(tmp_path, Epoch)) == ["new"]
