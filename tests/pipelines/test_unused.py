import pytest

from implicit_summ.config.presets import PRESETS, dotted, resolve
from implicit_summ.config_loader import CheckedConfigLoader
from implicit_summ.pipelines import unused
from implicit_summ.settings import CONFIG_LOADER_ARGS

SOURCE = {"source.path": "mail.mbox"}


def warned(caplog):
    return [message.split()[0] for message in caplog.messages]


@pytest.mark.parametrize(
    ("pipeline", "name", "value", "others", "told"),
    [
        ("curriculum", "estimator.epochs", 6, {}, "estimator.kind=attention"),
        ("audit", "estimator.encoder", "x", {}, "estimator.kind=encoder or combined"),
        ("audit", "curriculum.budget", 99, {}, "the pipeline curriculum or study or style"),
        ("curriculum", "iqe.epochs", 3, {}, "the pipeline quotes"),
        ("curriculum", "generator.scratch.hidden_size", 8, {}, "trained from scratch"),
        ("curriculum", "generator.int8", True, {"generator.model": "lstm"}, "a pretrained"),
        ("curriculum", "generator.scratch.heads", 2, {"generator.model": "lstm"}, "=transformer"),
        ("curriculum", "curriculum.budget", 99, {"generator.model": "picker"}, "other than picker"),
        ("curriculum", "curriculum.max_epochs", 2, {}, "curriculum.budget=null"),
        ("curriculum", "curriculum.budget", 99, {"minutes": 3}, "without `minutes`"),
        ("curriculum", "curriculum.score", "random", {"curriculum.best_share": 1}, "that sorts"),
        ("curriculum", "scores.entailment_tokens", 64, {}, "curriculum.score=entailment"),
        ("quotes", "iqe.epochs", 3, {}, "summarizer.compare_iqe=true"),
        ("quotes", "masking.enabled", True, {}, "the pipeline curriculum"),
        ("style", "curriculum.budget", 99, {"style.compare": "lstm"}, "style.compare=pretrained"),
        ("ingest", "source.reddit.posts", 5, {}, "reddit://"),
    ],
)
def test_a_parameter_with_no_effect_gets_one_warning(pipeline, name, value, others, told, caplog):
    given = SOURCE | others | {name: value}
    unused.warn_of_unused(given, [resolve(given)], [pipeline])
    (message,) = caplog.messages
    assert message.startswith(f"{name} has no effect in this run") and told in message


@pytest.mark.parametrize(
    ("pipelines", "given"),
    [
        ("curriculum", {"estimator": {"kind": "attention", "epochs": 2}}),
        ("curriculum", {"preset": "thesis", "estimator.epochs": 2, "curriculum.max_epochs": 2}),
        ("curriculum", {"scores.combine": "entailment+random", "scores.entailment_tokens": 64}),
        ("curriculum quotes", {"curriculum.budget": 99, "ranker.sift": True}),
        ("quotes", {"summarizer.compare_iqe": True, "iqe.epochs": 3, "masking.model": "x"}),
        ("style", {"style.compare": "lstm", "generator.scratch.embedding_size": 8}),
    ],
)
def test_a_parameter_that_is_read_gets_none(pipelines, given, caplog):
    unused.warn_of_unused(given, [resolve(SOURCE | given)], pipelines.split())
    assert caplog.messages == []


def test_every_name_here_is_a_parameter():
    runs = [
        resolve(SOURCE | {"preset": preset, "generator.model": model, "pairs.filter": False})
        for preset in PRESETS
        for model in ("lstm", "t5")
    ]
    named = {
        name
        for run in runs
        for pipeline in ("curriculum", "quotes", "style")
        for names, _ in unused._unused(run, pipeline)
        for name in names
    }
    known = [f"{name}." for name in dotted(runs[0].model_dump())]
    assert len(named) > 40
    assert not [name for name in named if not any(k.startswith(f"{name}.") for k in known)]


def loader(root, env, **params):
    return CheckedConfigLoader(root / "conf", env, runtime_params=params, **CONFIG_LOADER_ARGS)


def test_an_environments_file_may_hold_parameters_of_other_pipelines(root, caplog):
    for pipeline in ("__default__", "quotes", "ingest", "style", "audit"):
        loader(root, "enron").warn_of_unused([pipeline])
    for env in ("study", "recipes"):
        loader(root, env).warn_of_unused(["study"])
    assert caplog.messages == []
    loader(root, "enron", summarizer={"words": 9}, estimator={"epochs": 6}).warn_of_unused(None)
    assert warned(caplog) == ["summarizer.words", "estimator.epochs"]


def test_a_study_reads_what_any_of_its_cells_reads(root, caplog):
    given = {"generator": {"scratch": {"layers": 1}}, "estimator": {"epochs": 2}, "minutes": 9}
    loader(root, "study", **given).warn_of_unused(["study"])
    assert warned(caplog) == ["estimator.epochs", "minutes"]
