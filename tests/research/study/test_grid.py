import shutil
from collections import Counter

import pytest

from implicit_summ import UserError
from implicit_summ.config_loader import CheckedConfigLoader
from implicit_summ.research.study import keys
from implicit_summ.research.study.grid import chosen, plan_cells
from implicit_summ.research.study.records import look_up_unread, read_records
from implicit_summ.settings import CONFIG_LOADER_ARGS

BASE = {"preset": "quick", "source": {"path": "mail.mbox"}}


def test_cells_run_block_by_block_then_seed_by_seed_and_equal_ones_merge(cells_of):
    scores = ["random", "entailment"]
    cells = cells_of(
        {"name": "a", "schedule": ["none", "one_pass"], "score": scores, "seed": [7, 3]},
        {"name": "b", "schedule": "none+filtering", "seed": 3},
    )
    assert [cell.name.removeprefix("mail/bart-base/") for cell in cells] == [
        "none/K5/seed7",
        "one_pass/random/K5/seed7",
        "one_pass/entailment/K5/seed7",
        "none/K5/seed3",
        "one_pass/random/K5/seed3",
        "one_pass/entailment/K5/seed3",
        "filtering/appropriateness/K5/seed3",
    ]
    assert chosen(cells, ["b"]) == {cells[3].name, cells[6].name}
    assert chosen(cells, ["*/random/*"]) == {cells[1].name, cells[4].name}
    with pytest.raises(UserError, match="is no block, and matches no cell"):
        chosen(cells, ["a", "c"])


def test_k_counts_for_no_curriculum_too_since_it_is_the_patience(cells_of):
    cells = cells_of({"name": "a", "schedule": "none", "segments": [5, 10]}, preset="thesis")
    assert [cell.arm for cell in cells] == ["mail/bart-base/none/K5", "mail/bart-base/none/K10"]


@pytest.mark.parametrize("preset", ["quick", "default", "best"])
def test_the_sample_grid_has_the_thesiss_curricula_on_any_preset(preset):
    curricula = [cell.parameters.curriculum for cell in plan_cells(BASE | {"preset": preset})]
    assert {(each.best_share, each.tolerance, each.segments) for each in curricula} == {(1, 0, 5)}


def test_the_cpu_grid_takes_its_own_preset_and_what_the_user_sets():
    given = {"study.grid": "cpu", "study.change.scratch.params.curriculum.budget": 999}
    cells = plan_cells(BASE | given | {"curriculum.budget": 240})
    blocks = Counter(cell.blocks[0] for cell in cells)
    sizes = {"main": 15, "control": 3, "scores": 4, "filtering": 1, "scratch": 24, "reddit": 4}
    assert blocks == sizes
    budgets = {cell.generator: cell.parameters.curriculum.budget for cell in cells}
    assert budgets == {"bart-base": 240, "transformer": 999, "lstm": 999}
    first = cells[0].parameters
    assert (first.curriculum.dev_examples, first.evaluation.test_examples) == (150, 600)
    assert (first.source.format, first.pairs.filter) == ("aeslc", False)
    assert cells[-1].parameters.source.path == ["data/01_raw/tifu"]


def test_the_thesis_grid_has_every_published_row_five_times():
    from implicit_summ.research.study.published import ROUGE

    cells = plan_cells(BASE | {"study.grid": "thesis"})
    rows = Counter(
        (cell.corpus, cell.generator, cell.schedule, cell.score)
        for cell in cells
        if cell.segments != 5 and cell.score != "random"
    )
    assert rows == dict.fromkeys(ROUGE, 5)
    rates = {cell.generator: cell.parameters.generator.learning_rate for cell in cells}
    assert rates == {"bart-base": 3e-5, "transformer": 7e-4, "lstm": 7e-4}


@pytest.mark.parametrize(
    ("block", "change", "counts"),
    [
        ({}, {"device": "cpu", "name": "other", "source.path": "/elsewhere.mbox"}, False),
        ({}, {"iqe.epochs": 3, "generator.scratch.layers": 5, "curriculum.max_epochs": 2}, False),
        ({"score": "target_length"}, {"estimator.folds": 4}, False),
        ({"schedule": "none"}, {"estimator.folds": 4}, False),
        ({"score": "combined"}, {"estimator.folds": 4}, True),
        ({"generator": "lstm"}, {"generator.scratch.hidden_size": 64}, True),
        ({}, {"generator.beams": 5}, True),
        ({}, {"masking.enabled": True}, True),
    ],
)
def test_only_what_a_cell_reads_is_in_its_key(cells_of, block, change, counts):
    (before,), (after,) = (cells_of({"name": "a"} | block, **given) for given in ({}, change))
    assert (before.settings != after.settings) == counts


def test_a_local_model_counts_by_its_content(cells_of, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "weights").write_text("1")
    for name in "bc":
        shutil.copytree(tmp_path / "a", tmp_path / name)
    (tmp_path / "c" / "weights").write_text("2")
    a, b, c = cells_of({"name": "all", "generator": [str(tmp_path / name) for name in "abc"]})
    assert a.settings == b.settings != c.settings


def test_a_parameter_is_out_of_the_settings_only_at_its_neutral_value(cells_of, monkeypatch):
    monkeypatch.setitem(keys.NEUTRAL, "generator.beams", 3)
    neutral, other = (cells_of({"name": "a"}, **{"generator.beams": n})[0] for n in (3, 4))
    assert keys.changed(neutral.settings, other.settings) == ["generator.beams"]
    assert "generator.beams" not in neutral.settings


@pytest.mark.parametrize(("env", "count"), [("study", 46), ("recipes", 7), ("headline", 4)])
def test_the_committed_cells_are_all_found(env, count, root):
    """If this fails after you added a parameter, give it an entry in `keys.NEUTRAL`."""
    given = CheckedConfigLoader(root / "conf", env, **CONFIG_LOADER_ARGS).given
    records = read_records(root / given["study"]["folder"])
    found = [look_up_unread(cell, "", records) for cell in plan_cells(given)]
    assert [outcome.status for outcome in found].count("done") == count == len(records)


@pytest.mark.parametrize(
    ("study", "told"),
    [
        ({"grid": "cpuu"}, "Did you mean 'cpu'?"),
        ({"change.mian.seed": 1}, "Did you mean 'main'?"),
        ({"change.main.seeds": 1}, "Block 'main': Unknown parameter seeds. Did you mean 'seed'?"),
        ({"change.main.corpus": "aesl"}, "Did you mean 'aeslc'?"),
        ({"change.main.schedule": "onepass"}, "'one_pass', 'baby_step'"),
        ({"change.main.params.generator.beam": 1}, "Did you mean 'beams'?"),
        ({"blocks": [{"seed": 1}]}, "Block '1': Parameter name is missing"),
        ({"blocks": [{"name": "a"}, {"name": "a"}]}, "Two blocks"),
        ({"blocks": [{"name": "a", "against": "b"}]}, "no block 'b'"),
        ({"blocks": [{"name": "a"}, {"name": "b", "against": "a", "split": "dev"}]}, "same exam"),
        (
            {"blocks": [{"name": "a"}, {"name": "b", "seed": 2, "params": {"generator.beams": 9}}]},
            "differ in generator.beams. Give one of the blocks a label",
        ),
    ],
)
def test_a_mistake_is_told_with_its_mend(study, told):
    with pytest.raises(UserError) as error:
        plan_cells(BASE | {"study": study})
    assert told in str(error.value)
