"""The quotes pipeline, through the Python functions, on a forum with planted answers."""

import json
import re
import shutil

import pandas as pd
import pytest
from mlflow import MlflowClient

import implicit_summ

MARKUP = "<script>alert(1)</script>"
SHORT = {"pairs.post_words_over": 0, "pairs.reply_words_over": 0, "pairs.filter": False}
NEW = "See budget budgets note today. Our picnic picnics plan urgent. About the new server servers."


def table(work, name):
    return pd.read_parquet(max(work.glob(f"data/*/*/{name}.parquet/*/{name}.parquet")))


@pytest.fixture(scope="module")
def forum(planted, tmp_path_factory):
    path, rows = tmp_path_factory.mktemp("forum") / "forum.csv", []
    for number, (sentences, place, reply) in enumerate(planted(300, 0)):
        quote = f"> {sentences[place]}\n\n" if number % 10 == 0 else ""
        rows.append((f"p{number}", "", MARKUP, " ".join(sentences)))
        rows.append((f"r{number}", f"p{number}", "", f"{quote}{reply} n{number}"))
    pd.DataFrame(rows, columns=["id", "parent_id", "title", "text"]).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def trained(forum, tiny_bert, tmp_path_factory):
    params = SHORT | {
        "summarizer": {"sentences": 1, "words": 5, "hold_out_quotes": True},
        "summarizer.compare_iqe": True,
        "summarizer.compare_bert": tiny_bert,
        "iqe": {"epochs": 2, "embedding_size": 8, "hidden_size": 8, "masking": False},
    }
    out = tmp_path_factory.mktemp("run") / "model"
    return implicit_summ.train_summarizer(forum, out, params=params)


@pytest.mark.parametrize("length", [{"sentences": 1}, {"words": 5}])
def test_the_saved_model_picks_the_sentence_that_would_be_answered(trained, length):
    summary = implicit_summ.summarize(NEW, model=trained.model, **length)
    assert summary.summary == "Our picnic picnics plan urgent."
    assert implicit_summ.summarize(NEW, **length).summary != summary.summary


def test_it_beats_itself_without_replies_and_finds_held_out_quotes(trained):
    gaps = table(trained.work, "summary_differences").query(
        "system == 'replies' and against == 'without_replies' and metric == 'rouge1'"
    )
    assert list(gaps["verdict"]) == ["better", "better"]
    precision = table(trained.work, "quote_precision").set_index("system")
    assert precision.loc["replies_alone", ["mean", "pairs"]].tolist() == pytest.approx([1 / 3, 30])
    assert {"iqe", "iqe_textrank", "pacsum_bert", "longest"} < set(precision.index)


def test_one_mlflow_run_holds_figures_plots_tables_and_the_report(trained):
    client = MlflowClient(f"sqlite:///{trained.work / 'mlflow.db'}")
    (run,) = client.search_runs([client.get_experiment_by_name("implicit-summ").experiment_id])
    ours = table(trained.work, "summary_scores").query(
        "system == 'replies' and length == '5 words'"
    )
    logged = run.data.metrics["test.replies.5_words.replies.rouge1"]
    assert logged == pytest.approx(ours["reply.rouge1"].mean())
    assert len(client.get_metric_history(run.info.run_id, "iqe.dev_f1")) == 2
    kept = {
        artifact.path
        for folder in (None, "plots", "tables")
        for artifact in client.list_artifacts(run.info.run_id, folder)
    }
    assert {"summary_report.html", "plots/quote_precision.svg", "tables/quote_precision.csv"} < kept


def test_the_report_stands_alone_and_shows_users_text_as_text(trained):
    page = trained.report.read_text()
    assert MARKUP not in page and "&lt;script&gt;" in page and "<mark" in page
    links = re.findall(r'(?:src|href)="([^"]*)', page)
    assert links and all(link.startswith("data:") for link in links)


def test_iqe_can_be_the_model_and_written_summaries_the_test(sample, tmp_path):
    posts = [message for message in implicit_summ.read(sample) if message.parent_id is None][:6]
    references = tmp_path / "posts.jsonl"
    references.write_text(
        "\n".join(
            json.dumps({"id": f"t{n}", "subreddit": "tifu", "title": "A day", "selftext": text})
            for n, text in enumerate(f"{post.text}\n\nTL;DR: {post.text[:200]}" for post in posts)
        )
    )
    params = {
        "summarizer": {"model": "iqe", "references.own": references, "min_summary_words": 1},
        "iqe": {"epochs": 2, "embedding_size": 8, "hidden_size": 8},
    }
    done = implicit_summ.train_summarizer(sample, tmp_path / "model", params=params)
    summarizer = implicit_summ.load_summarizer(done.model)
    assert summarizer.training["chosen_on"] == "the other half of own"
    assert len(summarizer.summarize(NEW, sentences=2).summary.split()) == 10
    assert table(done.work, "summary_scores")["id"].nunique() == 3


@pytest.mark.parametrize("content", ["{", "[]", '{"by_feature": {}, "by_word": {}, "echoes": {}}'])
def test_a_damaged_model_is_named(trained, content, tmp_path):
    shutil.copytree(trained.model, tmp_path / "model")
    (tmp_path / "model/ranker.json").write_text(content)
    with pytest.raises(implicit_summ.UserError, match="is damaged"):
        implicit_summ.load_summarizer(tmp_path / "model")
    with pytest.raises(implicit_summ.UserError, match="summarizer"):
        implicit_summ.load_titler(trained.model)


def test_a_corpus_with_no_or_only_short_replies_is_refused(topics_csv, forum, tmp_path):
    with pytest.raises(implicit_summ.UserError, match="No message is a reply"):
        implicit_summ.train_summarizer(topics_csv, tmp_path / "model")
    with pytest.raises(implicit_summ.UserError, match=r"lower pairs\.post_words_over"):
        implicit_summ.train_summarizer(forum, tmp_path / "model")
