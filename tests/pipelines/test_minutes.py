import json

from click.testing import CliRunner

from implicit_summ.cli.main import main
from implicit_summ.nn import timing as core_timing
from implicit_summ.titles import timing
from implicit_summ.titles.timing import Costs, share_out

COSTS = Costs(example=0.25, dev_title=0.1, test_title=0.2, stage=4, run=30)


def test_the_time_is_shared_out_by_hand():
    # Of 1,000 s: 100 to validate, 100 to test, 20 to save, 30 for the run and 50 to spare.
    assert share_out(1000, COSTS, 5, 300, 2000) == {"budget": 2800, "dev": 200, "test": 500}
    assert share_out(1000, COSTS, 5, 40, 50) == {"budget": 3480, "dev": 40, "test": 50}


def test_pairs_go_by_a_trial_that_a_second_run_does_not_repeat(tmp_path, monkeypatch):
    tried = []
    monkeypatch.setattr(core_timing, "seconds_of", lambda step: step() or 10.0)
    assert core_timing.pairs_in_time(tried.append, 9000, 70, tmp_path, "key") == 3000
    assert core_timing.pairs_in_time(tried.append, 9000, 20, tmp_path, "key") == 3000
    assert core_timing.pairs_in_time(tried.append, 2000, 70, tmp_path, "key") == 2000
    assert core_timing.pairs_in_time(tried.append, 80, 0, tmp_path, "key") == 80
    assert tried == [500, 500]


def test_a_titler_trains_and_tests_as_planned(topics_csv, tiny_params, tmp_path, monkeypatch):
    given = []

    def planned(seconds, costs, *sizes):
        given.append((0 < seconds < 600, min(vars(costs).values()) > 0, *sizes))
        return {"budget": 72, "dev": 7, "test": 9}

    monkeypatch.setattr(timing, "share_out", planned)
    params = [f"--param={key}={value}" for key, value in tiny_params.items()]
    command = ["train", "titler", str(topics_csv), "--out", str(tmp_path / "m"), "--minutes", "10"]
    assert CliRunner().invoke(main, command + params, catch_exceptions=False).exit_code == 0
    assert given == [(True, True, 3, 20, 20)]
    training = json.loads((tmp_path / "m" / "implicit_summ.json").read_text())["training"]
    assert (training["examples_seen"], training["dev_examples"]) == (72, 7)
    assert "|n:9<" in next((tmp_path / "m.work").rglob("latest.html")).read_text()


def test_an_auditor_is_given_fewer_pairs(sample, tmp_path, monkeypatch):
    from implicit_summ.pipelines import timing as pipeline_timing

    monkeypatch.setattr(pipeline_timing, "pairs_in_time", lambda *_: 100)
    command = ["train", "auditor", str(sample), "--out", str(tmp_path / "m"), "--minutes", "1"]
    assert CliRunner().invoke(main, command, catch_exceptions=False).exit_code == 0
    assert json.loads((tmp_path / "m" / "words.json").read_text())["messages"] == 100
