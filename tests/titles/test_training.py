"""Training without Kedro, on the best device present."""

import pytest

import implicit_summ
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.corpus.pairs import title_pairs
from implicit_summ.corpus.splits import assign_splits
from implicit_summ.corpus.tables import message_table
from implicit_summ.titles.training import train_titler


@pytest.mark.parametrize("budget", [120, None])
def test_a_resumed_run_ends_with_the_same_weights(budget, topics_csv, tiny_params, tmp_path):
    given = {"source.path": topics_csv, "curriculum.budget": budget, "curriculum.max_epochs": 2}
    parameters = resolve(tiny_params | given | {"curriculum.score": "source_length"})
    pairs, _ = title_pairs(message_table(implicit_summ.read(topics_csv)))
    pairs = assign_splits(pairs, parameters.split)
    scores = pairs.assign(source_length=pairs["text"].str.len())
    arguments = (model_inputs(pairs, parameters), scores, parameters)

    def interrupt(rounds):
        if len(rounds) == 2:
            raise KeyboardInterrupt

    unbroken, expected = train_titler(*arguments, tmp_path / "unbroken")
    with pytest.raises(KeyboardInterrupt):
        train_titler(*arguments, tmp_path / "broken", interrupt)
    resumed, rounds = train_titler(*arguments, tmp_path / "broken")
    assert [done.losses for done in rounds] == [done.losses for done in expected]
    weights = zip(*(t.generator.model.parameters() for t in (unbroken, resumed)), strict=True)
    assert all(first.equal(second) for first, second in weights)
