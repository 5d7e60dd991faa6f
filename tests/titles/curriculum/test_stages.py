"""The stage loop, with a stand-in that records what it is taught."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.config.parameters import CurriculumParameters
from implicit_summ.core.generator import Example
from implicit_summ.titles.curriculum.checkpoint import kept_score
from implicit_summ.titles.curriculum.schedules import SCHEDULES, cut_segments
from implicit_summ.titles.curriculum.stages import train_by_curriculum

# Each example's id is its score, so the k-th of five segments holds 20k to 20k + 19.
SCORES = [number * 37 % 100 for number in range(100)]
EXAMPLES = [Example(str(score), "word " * (score % 7 + 1), "title") for score in SCORES]
RISING = [0.1, 0.2, 0.3, 0.4, 0.5]


class Killed(Exception):
    pass


class Recorder:
    """Its weights are the steps that it remembers; `rounds` has every id, rolled back or not."""

    def __init__(self, dev_scores, kill_at_step=None, kill_at_save=None):
        self.dev_scores = iter(dev_scores)
        self.kill_at_step, self.kill_at_save = kill_at_step, kill_at_save
        self.weights, self.rates, self.rounds, self.saves = [], [], [[]], 0

    def lengths(self, sources):
        return [len(source) for source in sources]

    def learn(self, batch, rate_share, seed):
        if len(self.rates) == self.kill_at_step:
            raise Killed
        ids = [int(example.id) for example in batch]
        self.weights.append([ids, rate_share, seed])
        self.rates.append(rate_share)
        self.rounds[-1] += ids
        return float(sum(ids))

    def validate(self):
        self.rounds.append([])
        return next(self.dev_scores)

    def save_state(self, folder):
        self.saves += 1
        (folder / "weights").write_text("half")
        if self.saves == self.kill_at_save:
            raise Killed
        (folder / "weights").write_text(json.dumps(self.weights))

    def load_state(self, folder):
        self.weights = json.loads((folder / "weights").read_text())

    def train(self, folder, on_round=lambda rounds: None, seed=1, **given):
        parameters = CurriculumParameters(**{"budget": 100, "batch_size": 4} | given)
        return train_by_curriculum(
            self, EXAMPLES, SCORES, self.validate, parameters, seed, folder, on_round
        )

    def remembered(self):
        return [number for ids, _, _ in self.weights for number in ids]


@pytest.mark.parametrize(
    ("schedule", "ranges"),
    [
        ("one_pass", [(0, 20), (20, 40), (40, 60), (60, 80), (80, 100)]),
        ("baby_step", [(0, 20), (0, 40), (0, 60), (0, 80), (0, 100)]),
        ("noise_annealing", [(0, 100), (20, 100), (40, 100), (60, 100), (80, 100)]),
        ("filtering", [(90, 100)] * 5),
        ("none", [(0, 100)] * 5),
    ],
)
def test_each_stage_has_the_segments_of_its_schedule(schedule, ranges, tmp_path):
    model = Recorder(RISING)
    model.train(tmp_path, schedule=schedule, budget=None, max_epochs=1)
    assert [sorted(ids) for ids in model.rounds[:-1]] == [list(range(*ends)) for ends in ranges]
    assert all(ids != sorted(ids) for ids in model.rounds[:-1])


def test_under_a_budget_all_arms_see_as_much_at_the_same_rates(tmp_path):
    rates = set()
    for schedule in SCHEDULES:
        model = Recorder([0.3, 0.1, 0.4, 0.2, 0.5] if schedule == "one_pass" else RISING)
        rounds = model.train(tmp_path / schedule, schedule=schedule, budget=63)
        assert [done.seen for done in rounds] == [12, 25, 37, 50, 63]
        assert [len(ids) for ids in model.rounds[:-1]] == [12, 13, 12, 13, 13]
        assert 0 < min(model.rates) < max(model.rates) == 1
        rates.add(tuple(model.rates))
    assert len(rates) == 1


def test_under_a_budget_a_stage_draws_from_its_own_segment_without_repeats(tmp_path):
    model = Recorder(RISING)
    model.train(tmp_path, budget=50)
    assert [{n // 20 for n in ids} for ids in model.rounds[:-1]] == [{0}, {1}, {2}, {3}, {4}]
    assert len(set(model.remembered())) == 50


def test_with_no_curriculum_the_budget_is_one_plain_pass(tmp_path):
    model = Recorder(RISING)
    model.train(tmp_path, schedule="none")
    assert sorted(model.remembered()) == list(range(100))


@pytest.mark.parametrize("segments", [2, 5])
def test_filtering_keeps_the_best_tenth_whatever_k_is(segments, tmp_path):
    model = Recorder(RISING)
    model.train(tmp_path, schedule="filtering", segments=segments)
    assert Counter(model.remembered()) == dict.fromkeys(range(90, 100), 10)


def test_a_stage_that_does_harm_is_forgotten_and_a_tie_is_kept(tmp_path):
    model = Recorder([0.2, 0.1, 0.15, 0.2, 0.19])
    rounds = model.train(tmp_path)
    assert [done.rolled_back for done in rounds] == [False, True, True, False, True]
    assert {number // 20 for number in model.remembered()} == {0, 3}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["rounds.json", "state-4"]


def test_without_a_budget_one_epoch_with_no_gain_ends_a_stage(tmp_path):
    model = Recorder([0.1, 0.3, 0.2, 0.25, 0.4, 0.4])
    rounds = model.train(tmp_path, budget=None, segments=3)
    epochs = [(done.stage, done.epoch) for done in rounds]
    assert epochs == [(1, 1), (1, 2), (1, 3), (2, 1), (3, 1), (3, 2)]
    assert [done.rolled_back for done in rounds] == [False, False, True, True, False, False]
    assert rounds[-1].seen == 3 * 34 + 3 * 33
    assert set(model.rates) == {1.0}


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_without_a_budget_every_arm_has_the_same_patience(schedule, tmp_path):
    curve = [0.013, 0.049, 0.049, 0.063, 0.076, *[0.07] * 20]
    rounds = Recorder(curve).train(tmp_path, schedule=schedule, budget=None)
    assert kept_score(rounds) == 0.076
    assert [done.gained for done in rounds] == [True, True, False, True, True, *[False] * 4]


def test_an_epoch_after_a_rollback_is_not_the_same_epoch_again(tmp_path):
    model = Recorder([0.2, 0.1, 0.1])
    model.train(tmp_path, schedule="none", budget=None, segments=2)
    assert model.rounds[1] != model.rounds[2]
    assert sorted(model.rounds[1]) == sorted(model.rounds[2])


@pytest.mark.parametrize(
    "kill", [{"kill_at_step": step} for step in (2, 5, 13, 24)] + [{"kill_at_save": 2}]
)
def test_an_interrupted_run_ends_as_an_unbroken_one(kill, tmp_path):
    dev_scores = [0.2, 0.1, 0.3, 0.4, 0.35]
    unbroken = Recorder(dev_scores)
    expected = unbroken.train(tmp_path / "unbroken")
    told = []
    with pytest.raises(Killed):
        Recorder(dev_scores, **kill).train(tmp_path / "broken", told.append)
    done, told = len(told), []
    resumed = Recorder(dev_scores[done:])
    rounds = resumed.train(tmp_path / "broken", told.append)
    assert resumed.weights == unbroken.weights
    assert [replace(r, seconds=0) for r in rounds] == [replace(r, seconds=0) for r in expected]
    assert len(resumed.rates) == 5 * (5 - done)
    assert [len(so_far) for so_far in told] == [1, 2, 3, 4, 5]


def test_another_seed_gives_another_order(tmp_path):
    first, second = Recorder(RISING), Recorder(RISING)
    first.train(tmp_path / "1", seed=1)
    second.train(tmp_path / "2", seed=2)
    assert first.remembered() != second.remembered()


@given(st.lists(st.integers(0, 5), min_size=10, max_size=60), st.integers(1, 10))
def test_segments_are_sorted_even_and_complete(scores, count):
    segments = cut_segments(scores, count, seed=1)
    order = [position for segment in segments for position in segment]
    assert sorted(order) == list(range(len(scores)))
    assert [scores[position] for position in order] == sorted(scores)
    assert len(segments) == count
    assert max(map(len, segments)) - min(map(len, segments)) <= 1


def test_ties_do_not_follow_the_order_of_the_file():
    assert sorted(cut_segments([1] * 40, 2, seed=1)[0]) != list(range(20))


def test_a_fall_within_the_tolerance_of_the_best_is_kept(tmp_path):
    recorder = Recorder([0.30, 0.28, 0.26, 0.35, 0.33])
    rounds = recorder.train(tmp_path, tolerance=0.03)
    assert [done.rolled_back for done in rounds] == [False, False, True, False, False]
    assert sorted(recorder.remembered()) == [*range(40), *range(60, 100)]
    assert kept_score(rounds) == 0.33
