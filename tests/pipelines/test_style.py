"""Styles from end to end, on authors whose habit even a tiny model can learn."""

import csv
import json
import random

import pandas as pd
import pytest
from click.testing import CliRunner

from implicit_summ import UserError, load_titler, train_titler
from implicit_summ.api.workspace import run_pipeline, with_whole_paths
from implicit_summ.cli.main import main
from implicit_summ.config.presets import resolve

HABITS = {"terse@x.org": "budget", "<b>wordy</b>": "please see our new plan"}
FILLER = ["please", "see", "the", "note", "about", "our", "new", "plan", "today", "thanks"]


@pytest.fixture(scope="module")
def posts(tmp_path_factory):
    """The body tells nothing of the title, and the author everything."""
    rng, path = random.Random(0), tmp_path_factory.mktemp("posts") / "posts.csv"
    with path.open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "author", "date", "title", "text"])
        for day, date in enumerate(pd.date_range("2020-01-01", periods=120)):
            author = rng.choice(list(HABITS))
            rows.writerow([day, author, date, HABITS[author], " ".join(rng.choices(FILLER, k=8))])
    return path


@pytest.fixture(scope="module")
def params(tiny_bart):
    return {
        "pairs.filter": False,
        "generator.model": tiny_bart,
        "generator.learning_rate": 0.005,
        "generator.precision": "float32",
        "generator.max_title_tokens": 14,
        "generator.min_title_tokens": 1,
        "generator.int8": False,
        "generator.frozen_embeddings": False,
        "curriculum.schedule": "noise_annealing",
        "curriculum.score": "source_length",
        "curriculum.budget": 1600,
        "curriculum.segments": 2,
    }


@pytest.fixture(scope="module")
def model(posts, params, tmp_path_factory):
    return train_titler(posts, tmp_path_factory.mktemp("styled") / "titler", params=params).model


def title(model, *options):
    arguments = ["title", "-", "--model", model, *options]
    text = "see the note about our plan today thanks"
    return CliRunner().invoke(main, list(map(str, arguments)), input=text, catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (["--author", "Terse <TERSE@x.org>"], "budget"),
        (["--author", "<b>wordy</b>"], "please see our new plan"),
        (["--author", "new", "--example", "please see our new plan"], "please see our new plan"),
        (["--words", 1], "budget"),
        (["--words", 5], "please see our new plan"),
    ],
)
def test_a_title_follows_the_author_or_the_length(model, options, wanted, caplog):
    assert title(model, *options).stdout == f"{wanted}\n"
    assert "neutral" not in caplog.text


@pytest.mark.parametrize("author", ["stranger", "[deleted]"])
def test_an_unknown_author_gets_the_neutral_style_and_a_warning(model, author, caplog):
    told = title(model, "--author", author)
    assert told.stdout == title(model).stdout
    assert "neutral style" in told.stderr + caplog.text


def test_each_message_can_follow_its_own_author_and_examples_can_be_a_file(model, posts):
    def titles(*options):
        done = CliRunner().invoke(main, ["title", str(posts), "--model", str(model), *options])
        return pd.Series(done.stdout.splitlines())

    written, own = titles("--by-author"), pd.read_csv(posts)
    for author in HABITS:
        theirs = own["author"] == author
        assert list(written[theirs]) == list(titles("--author", author)[theirs])
    # This model never saw an author, so the search can only choose among what it proposes.
    assert (written == own["title"]).mean() >= 0.9
    refused = title(model, "--author", "stranger", "--examples", posts)
    assert refused.exit_code == 2 and "no message by stranger" in refused.stderr


def test_a_titler_that_learnt_the_controls_follows_every_author(posts, params, tmp_path):
    model = train_titler(posts, tmp_path / "titler", params=params | {"style.control": True}).model
    done = CliRunner().invoke(main, ["title", str(posts), "--model", str(model), "--by-author"])
    assert done.stdout.splitlines() == list(pd.read_csv(posts)["title"])


def test_the_saved_model_names_no_author(model):
    for file in model.rglob("*.*"):
        assert b"terse" not in file.read_bytes() and b"wordy" not in file.read_bytes()


@pytest.mark.parametrize(
    "options", [["--words", 0], ["--words", 11], ["--position", 2], ["--abstractedness", "nan"]]
)
def test_a_control_out_of_range_is_refused(model, options):
    refused = title(model, *options)
    assert refused.exit_code == 2 and options[0] in refused.stderr


def test_a_titler_without_control_refuses_an_author(model):
    titler = load_titler(model, "cpu")
    titler.styles = None
    with pytest.raises(UserError, match=r"style\.control=true"):
        titler.title("the note", author="terse@x.org")


def run(path, work, **given):
    parameters = resolve({"source.path": str(path)} | given)
    return run_pipeline("style", with_whole_paths(parameters), work)


def test_the_pipeline_compares_the_systems(posts, params, tmp_path):
    sizes = {f"generator.scratch.{size}_size": 32 for size in ("hidden", "embedding")}
    style = {"compare": "lstm+pretrained", "lstm_budget": 9000, "sweep_posts": 2}
    written = run(posts, tmp_path, **params | sizes, style=style)
    results = pd.read_parquet(written["style_results"]).query("set == 'known authors'")
    scores = results.set_index(["generator", "system"])["rouge1"]
    assert len(scores) == 9
    # Its model never saw an author, so the search can only choose among what that proposes.
    assert scores.pop(("pretrained", "habits in the search")) >= 0.9
    assert set(scores[scores < 0.95].index) == {("lstm", "plain"), ("pretrained", "plain")}
    controls = pd.read_parquet(written["style_controls"]).set_index(["control", "asked"])
    assert controls["got"]["words", 5] == 5
    page = written["style_report"].read_text()
    assert "&lt;b&gt;wordy" in page and "<b>wordy" not in page and "paper 0.204" in page


def test_the_analysis_alone_and_its_refusal_of_no_authors(sample, topics_csv, tmp_path):
    written = run(sample, tmp_path / "sample")
    assert len(pd.read_parquet(written["author_profiles"])) == 12
    assert "style.compare=lstm" in written["style_report"].read_text()
    listed = CliRunner().invoke(main, ["style", str(sample), "--json"]).stdout.splitlines()
    posts = pd.read_parquet(written["author_profiles"])["posts"].tolist()
    assert [json.loads(line)["posts"] for line in listed] == posts
    with pytest.raises(UserError, match=r"source\.columns\.author"):
        run(topics_csv, tmp_path / "topics")
