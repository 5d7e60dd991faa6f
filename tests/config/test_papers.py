"""Every command of docs/papers.md, resolved as Kedro does it, beside the papers' settings."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest
from kedro.framework.cli.project import run

from implicit_summ.config.presets import dotted
from implicit_summ.config_loader import CheckedConfigLoader
from implicit_summ.research.study.grid import plan_cells
from implicit_summ.settings import CONFIG_LOADER_ARGS

ROOT = Path(__file__).parents[2]
COMMANDS = re.findall(r"kedro run ([^`\n]+)", (ROOT / "docs/papers.md").read_text())
SMALL_BUDGET = "--pipeline=study --env=study"
GLOVE = "data/01_raw/glove.6B.300d.txt"

# Kano 2022, sections 3.3.1 to 3.3.4.
CHAPTER_3 = {
    "pairs.post_words_over": 50,
    "pairs.reply_words_over": 25,
    "summarizer.model": "iqe",
    "summarizer.sentences": 3,
    "summarizer.stemming": False,
    "summarizer.compare_bert": "google-bert/bert-base-uncased",
    "evaluation.test_examples": None,
    "minutes": None,
    "iqe.max_pairs": None,
    "iqe.embedding_size": 100,
    "iqe.hidden_size": 100,
    "iqe.vocabulary_size": 30_000,
    "iqe.max_sentences": 30,
    "iqe.max_words": 200,
    "iqe.epochs": 10,
    # With their false pairs, 64.
    "iqe.batch_size": 32,
    "iqe.learning_rate": 0.001,
    "iqe.temperature": 0.1,
    "iqe.max_picks": 4,
    "iqe.masking": True,
    "iqe.pretraining": True,
    "iqe.gumbel": True,
}
# Sections 4.2 and 4.3.2.
CHAPTER_4 = {
    "masking.enabled": False,
    "estimator.kind": "attention",
    "estimator.folds": 1,
    "estimator.max_pairs": None,
    "estimator.vectors": GLOVE,
    "estimator.embedding_size": 300,
    "estimator.hidden_size": 200,
    "estimator.epochs": 20,
    "estimator.match_features": False,
    "scores.entailment_model": "FacebookAI/roberta-large-mnli",
    "curriculum.budget": None,
    "curriculum.best_share": 1,
    "curriculum.min_title_words": 0,
    "curriculum.max_title_words": None,
    "curriculum.weighted": False,
    "curriculum.tolerance": 0,
    "curriculum.batch_size": 64,
    "curriculum.dev_examples": None,
    "generator.beams": 8,
    "generator.consensus": False,
    "generator.frozen_share": 0,
    "generator.frozen_embeddings": False,
    "style.control": False,
    "evaluation.test_examples": None,
    "minutes": None,
}
FROM_SCRATCH = {"generator.learning_rate": 0.0007, "generator.scratch.hidden_size": 256}
GENERATORS = {
    "facebook/bart-base": {"generator.learning_rate": 3e-5},
    "transformer": FROM_SCRATCH,
    "lstm": FROM_SCRATCH
    | {"generator.scratch.embedding_size": 300, "generator.scratch.vectors": GLOVE},
}
# Tellols et al., section 5.2: 100,000 steps.
STYLES = {"style.compare": ["lstm"], "style.sets": "paper", "style.other_posts": 3000}
STYLES["style.lstm_budget"] = 100_000 * 32


@cache
def resolved(command):
    """The pipeline, and the configuration that Kedro would load."""
    options = run.make_context("run", shlex.split(command)).params
    loader = CheckedConfigLoader(
        ROOT / "conf",
        options["env"] or "base",
        runtime_params=options["params"],
        **CONFIG_LOADER_ARGS,
    )
    return options["pipeline"] or "curriculum", loader


def loaders(pipeline):
    found = [resolved(command) for command in COMMANDS if command != SMALL_BUDGET]
    assert {name for name, _ in found} == {"quotes", "curriculum", "study", "style"}
    return [loader for name, loader in found if name == pipeline]


def assert_has(parameters, expected):
    values = dotted(parameters)
    assert {name: values[name] for name in expected} == expected


def test_chapter_3():
    tested_on = {}
    for loader in loaders("quotes"):
        assert_has(loader["parameters"], CHAPTER_3)
        summarizer = loader["parameters"]["summarizer"]
        tested_on[loader.env] = (list(summarizer["references"]), summarizer["min_summary_words"])
    on_mail = (["ecs", "eps"], 0)
    assert tested_on == {"avocado": on_mail, "enron": on_mail, "reddit": (["tifu"], 20)}


def test_one_curriculum_of_chapter_4():
    (loader,) = loaders("curriculum")
    chosen = {
        "curriculum.score": "appropriateness",
        "curriculum.segments": 5,
        "pairs.filter": False,
    }
    assert_has(loader["parameters"], CHAPTER_4 | GENERATORS["facebook/bart-base"] | chosen)


def test_the_grid_of_chapter_4():
    (loader,) = loaders("study")
    cells = plan_cells(loader.given)
    for cell in cells:
        expected = CHAPTER_4 | GENERATORS[cell.parameters.generator.model]
        assert_has(cell.parameters.model_dump(), expected)
    kinds = {(cell.corpus, cell.generator, cell.segments, cell.parameters.seed) for cell in cells}
    assert len(kinds) == 2 * 3 * 2 * 5
    assert {cell.segments for cell in cells} == {5, 10}


def test_the_styles():
    (loader,) = loaders("style")
    assert_has(loader["parameters"], STYLES)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_sets_a_parameter_that_has_no_effect(command, caplog):
    pipeline, loader = resolved(command)
    loader.warn_of_unused([pipeline])
    assert caplog.messages == []
