import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ import UserError
from implicit_summ.config.presets import PRESETS, dotted, merge, resolve, with_pretrained
from implicit_summ.upkeep.downloads import known_models

SOURCE = {"source": {"path": "exports/My Mail.mbox"}}


def test_the_thesis_preset_has_the_papers_settings():
    thesis = resolve(SOURCE | {"preset": "thesis"})
    estimator, curriculum, generator = thesis.estimator, thesis.curriculum, thesis.generator
    assert (estimator.embedding_size, estimator.hidden_size, estimator.epochs) == (300, 200, 20)
    assert not estimator.match_features
    assert (curriculum.budget, curriculum.batch_size) == (None, 64)
    assert (generator.model, generator.learning_rate) == ("facebook/bart-base", 3e-5)
    assert generator.beams == 8


def test_a_given_parameter_wins_and_the_rest_of_the_preset_stays():
    parameters = resolve(SOURCE | {"preset": "quick", "curriculum.budget": "80"})
    assert (parameters.curriculum.budget, parameters.curriculum.dev_examples) == (80, 30)
    assert PRESETS["quick"]["curriculum"]["budget"] == 240


def test_the_name_comes_from_the_file_unless_given():
    assert resolve(SOURCE).name == "My-Mail"
    assert resolve(SOURCE | {"name": 2025}).name == "2025"


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"curriculum.segmnets": 3}, "curriculum.segmnets. Did you mean 'segments'?"),
        ({"curiculum.segments": 3}, "Did you mean 'curriculum'?"),
        ({"curriculum.schedule": "onepass"}, "'one_pass', 'baby_step'"),
        ({"curriculum": "one_pass"}, "curriculum.schedule"),
        ({"curriculum.segments": 0}, "curriculum.segments cannot be 0"),
        ({"curriculum.budget": 3}, "Raise it"),
        ({"generator.learning_rate": "nan"}, "generator.learning_rate"),
        ({"source.reddit.oauth_url": "http://127.0.0.1:1"}, "Set both"),
        ({"masking.phones": True}, "masking.enabled=true"),
        ({"source.encoding": "ansi-x"}, "like cp1252"),
        ({"preset": "quik"}, "Did you mean 'quick'?"),
        ({"name": "../elsewhere"}, "Parameter name"),
    ],
)
def test_a_mistake_is_told_with_its_mend(change, told):
    with pytest.raises(UserError) as error:
        resolve(SOURCE | change)
    assert told in str(error.value)


def test_every_presets_generator_can_be_downloaded_ahead():
    wanted = {
        with_pretrained(resolve(SOURCE | {"preset": name})).generator.model for name in PRESETS
    }
    assert wanted <= {model.name for model in known_models().values()}


@pytest.mark.parametrize("preset", PRESETS)
def test_restating_any_one_value_changes_nothing(preset):
    stated = SOURCE | {"preset": preset}
    resolved = resolve(stated)
    values = dotted(resolved.model_dump())
    assert len(values) > 100
    assert [
        name for name in values if resolve(merge(stated, {name: values[name]})) != resolved
    ] == []


CHANGES = {
    "estimator.kind": "attention",
    "estimator.epochs": 3,
    "curriculum.schedule": "baby_step",
    "curriculum.score": "entailment",
    "curriculum.budget": None,
    "generator.model": "lstm",
    "summarizer.model": "iqe",
    "minutes": 5,
}


@given(st.sampled_from(list(PRESETS)), st.sets(st.sampled_from(list(CHANGES))), st.data())
def test_a_change_alters_only_itself_and_restating_the_rest_alters_nothing(preset, changed, data):
    stated, changes = SOURCE | {"preset": preset}, {name: CHANGES[name] for name in changed}
    resolved = resolve(stated | changes)
    values = dotted(resolved.model_dump())
    assert values == dotted(resolve(stated).model_dump()) | changes
    restated = data.draw(st.sets(st.sampled_from(list(values))))
    assert resolve(stated | changes | {name: values[name] for name in restated}) == resolved
