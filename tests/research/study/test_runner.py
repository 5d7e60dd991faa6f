"""Cells that really train, with a tiny model and neither Kedro nor MLflow."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
import torch

from implicit_summ import UserError
from implicit_summ.corpus.tables import PAIR_COLUMNS
from implicit_summ.research.study import runner
from implicit_summ.research.study.records import make_record, read_records, save_record, scores_of
from implicit_summ.research.study.runner import Study
from implicit_summ.titles.curriculum.checkpoint import Round

BLOCK = {"name": "a", "schedule": ["none", "one_pass"], "score": "random"}


@pytest.fixture(scope="module")
def pairs(topics_csv):
    table = pd.read_csv(topics_csv, dtype=str).head(60)
    splits = ["train"] * 40 + ["dev"] * 8 + ["test"] * 12
    table = table.assign(id="mail-" + table["id"], split=splits, weight=1.0, author="", date="")
    return table.assign(thread=table["id"], annotations=[()] * 60)[PAIR_COLUMNS]


@pytest.fixture
def study_of(cells_of, tiny_params, pairs, tmp_path):
    def make(*blocks, corpus=pairs, folder="cells"):
        cells = cells_of(*blocks, **tiny_params | {"curriculum.budget": 24, "device": "cpu"})
        corpora = {cell.pairs_key: corpus for cell in cells}
        study = Study(cells, corpora, tmp_path / folder, tmp_path / "titles", tmp_path / "work")
        return study, {cell.name for cell in cells}

    return make


def statuses(study):
    return [outcome.status for outcome in study.outcomes()]


def test_finished_cells_hold_no_text_and_only_changed_ones_are_redone(study_of, pairs, tmp_path):
    study, names = study_of(BLOCK, {"name": "b", "schedule": "none", "label": "again"})
    # Twice 24 examples and 12 titles, at the rough 2 a second. The labelled cell is the first.
    assert "3 cells: 0 done, 2 to do, 48 examples, about 1 min" in study.plan(names)[0]
    study.run(names)
    assert statuses(study) == ["done"] * 3
    kept = [path.read_text() for path in (tmp_path / "cells").iterdir()]
    assert len(kept) == 2
    for private in ("mail-", str(tmp_path.parent), *pairs["title"].unique()):
        assert private not in "".join(kept).replace("curriculum.budget", "")
    ran_on = json.loads(kept[0])["ran_on"]
    assert (ran_on["device"], ran_on["pairs"]) == ("cpu", {"train": 40, "dev": 8, "test": 12})
    assert ran_on["libraries"]["torch"] == torch.__version__ and ran_on["model_revision"]
    assert not list((tmp_path / "work").rglob("state-*"))

    changed = {"name": "b", "score": "random", "params": {"generator.beams": 3}}
    study, names = study_of(BLOCK | {"schedule": "none"}, changed)
    assert statuses(study) == ["done", "not run"]
    plan = "\n".join(study.plan(names))
    assert "changed since it was run: generator.beams" in plan
    assert "the speed of its finished cells" in plan
    assert statuses(study_of(BLOCK, corpus=pairs[1:])[0]) == ["not run"] * 2
    assert statuses(study_of(BLOCK, corpus="No such file.")[0]) == ["done"] * 2


def test_a_cell_that_was_stopped_goes_on_to_the_same_result(study_of):
    block = BLOCK | {"schedule": "one_pass"}
    whole, names = study_of(block, folder="whole")
    whole.run(names)
    study, told = study_of(block)[0], []

    def stop(rounds):
        told.append(rounds[0])
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        study.run(names, track=lambda outcome, work: work(stop))
    study.run(names, track=lambda outcome, work: work(lambda rounds: told.append(rounds[0])))
    # The time taken shows that the first round was read back, not run again.
    assert told[0] == told[1]
    ours, theirs = (run.outcomes()[0].record for run in (study, whole))
    assert [done["loss"] for done in ours["rounds"]] == [done["loss"] for done in theirs["rounds"]]
    assert ours["scores"] == theirs["scores"]


def test_a_failure_stops_no_other_cell_and_the_time_limit_does(study_of, monkeypatch):
    study, names = study_of(BLOCK | {"seed": [1, 2], "split": "dev"})
    real, clock = runner.run_cell, [0]

    def run_cell(cell, *others):
        clock[0] += 40
        if cell.schedule == "none":
            raise MemoryError("no room")
        return real(pickle.loads(pickle.dumps(cell)), *others)

    monkeypatch.setattr(runner, "run_cell", run_cell)
    monkeypatch.setattr(runner, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    study.run(names, minutes=1)
    assert statuses(study) == ["failed", "done", "not run", "not run"]
    failed, done = study.outcomes()[:2]
    assert failed.note == "MemoryError: no room"
    assert (done.record["split"], done.record["examples"]) == ("dev", 8)


def test_a_record_of_600_mails_is_small_and_its_order_is_fixed(cells_of, tmp_path):
    (cell,) = cells_of({"name": "a"})
    kinds = ("subject", "annotations_mean", "annotations_best")
    names = [f"{kind}.rouge{metric}" for kind in kinds for metric in "12L"]
    examples = pd.DataFrame(np.random.default_rng(0).random((600, 9)), columns=names)
    examples = examples.assign(id=[f"m{number}" for number in range(600)], words=3)
    rounds = [Round(stage, 1, 400, [1.0] * 50, 0.3, True, False, 9.0) for stage in range(1, 6)]
    record = make_record(cell, "d", rounds, examples, "float32", 1, {})
    assert record == make_record(cell, "d", rounds, examples[::-1], "float32", 1, {})
    assert np.sort(scores_of(record, names[0])) == pytest.approx(
        np.sort(examples[names[0]]), abs=5e-5
    )
    save_record(tmp_path, cell, record)
    (path,) = tmp_path.iterdir()
    assert path.stat().st_size < 40_000
    assert list(read_records(tmp_path).values()) == [json.loads(path.read_text())]
    path.write_text("{")
    with pytest.raises(UserError, match="is damaged"):
        read_records(tmp_path)
