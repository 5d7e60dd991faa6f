"""Reading, matching and scoring, through the public function."""

import csv
import json
import random
from statistics import fmean

import pandas as pd
import pytest
from rouge_score.rouge_scorer import RougeScorer

from implicit_summ.api.evaluation import evaluate
from implicit_summ.config.source import SourceParameters
from implicit_summ.core.errors import UserError
from implicit_summ.evaluation import scoring
from implicit_summ.evaluation.columns import Named
from implicit_summ.evaluation.references import read_entries
from implicit_summ.evaluation.systems import system_names
from implicit_summ.output.tables import write_table

REFERENCES = "id,reference\n007,the cat sat down\nb,invoice paid\n"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def put(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def rouge1(evaluation):
    return [record["rouge1"] for record in evaluation.example_records()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", lines({"id": "b", "title": None}, {"id": "007", "title": "the cat"})),
        (
            "a.json",
            lines(
                {"id": "007", "summary": "the cat", "sentences": [{"text": "x"}], "text": "y"},
                {"id": "b", "summary": "", "sentences": [], "text": "invoice paid"},
            ),
        ),
        ("a.json", '[\n{"id": "007", "output": "the cat"},\n{"id": "b", "output": ""}]'),
        ("a.json", '{"model": "m", "data": [{"id": "007", "pred": "the cat"}, {"id": "b"}]}'),
        ("a.json", '{"data": {"items": [{"id": "007", "pred": "the cat"}, {"id": "b"}]}}'),
        ("a.json", '{"title": "Run", "rows": [{"id": "007", "pred": "the cat"}, {"id": "b"}]}'),
        ("a.json", '{"b": "", "007": "the cat"}'),
        ("a.json", '["the cat", ""]'),
        ("a.json", '{"predictions": ["the cat", ""]}'),
        ("a.csv", "\ufeffMy run\n\nID;Title;Prediction\r\nb;invoice paid;\r\n007;x;the, cat\r\n"),
        ("a.tsv", "doc_id\ttext\n007\tthe cat\nb\t\n"),
        ("a.txt", "the cat\n\n"),
        ("a.hyp", "the cat\r\n \r\n"),
    ],
)
def test_outputs_in_any_form_give_the_worked_scores(put, name, text):
    # Two of two words, and two of four: F = 2/3. The empty output scores 0.
    evaluation = evaluate(put(name, text), put("r.csv", REFERENCES))
    assert rouge1(evaluation) == pytest.approx([2 / 3, 0])
    (record,) = evaluation.system_records()
    assert [record[key] for key in ("rouge2", "examples", "empty")] == [0.25, 2, 1]


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx", "parquet"])
def test_outputs_are_scored_as_they_are(put, tmp_path, ending):
    texts = ["=1+1 cats", "<p>in <b>bold</b></p>", "Yes\n> quoted\n-- \nAnn", "null"]
    rows = [{"id": f"-m{n}", "summary": text} for n, text in enumerate(texts)]
    path = tmp_path / f"a.{ending}"
    pd.DataFrame(rows).to_parquet(path) if ending == "parquet" else write_table(path, rows)
    evaluation = evaluate(path, put("r.jsonl", lines(*rows)))
    assert [example.outputs["a"] for example in evaluation.examples] == texts
    assert rouge1(evaluation) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "files",
    [
        {"r.jsonl": lines({"id": 1, "references": ["red car", "red bus stop", ""]})},
        {"r.csv": "id,ref_1,ref_2,ref_3\n1,red car,red bus stop,\n"},
        {"r.csv": "id,summary\n1,red car\n1,red bus stop\n"},
        {"r.csv": "id,references\n1,\"['red car', 'red bus stop']\"\n"},
        {"r.txt": "red car\n", "s.csv": "id,gold\n1,red bus stop\n"},
        {"r.txt": "red car\n", "s.txt": "red bus stop\n"},
    ],
)
def test_several_references_give_their_mean_and_their_best(put, files):
    references = [put(name, text) for name, text in files.items()]
    (record,) = evaluate(put("a.csv", "id,output\n1,red car\n"), references).example_records()
    assert (record["rouge1"], record["rouge1_best"]) == pytest.approx(((1 + 0.4) / 2, 1))


@pytest.mark.parametrize("stemming", [True, False])
def test_random_texts_in_shuffled_files_score_as_in_rouge_score(put, stemming):
    rng = random.Random(0)
    vocabulary = ["run", "running", "runs", "cat", "cats", "the", "Paid,", "2024"]

    def text():
        return " ".join(rng.choices(vocabulary, k=rng.randint(1, 8)))

    rows = [{"id": n, "output": text(), "references": [text(), text()]} for n in range(60)]
    outputs = put("a.jsonl", lines(*rng.sample(rows, len(rows))))
    evaluation = evaluate(outputs, put("r.jsonl", lines(*rows)), stemming=stemming)
    peer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stemming)
    for result in evaluation.results:
        combine = {"mean": fmean, "best": max}[result["over"]]
        expected = fmean(
            combine([peer.score(r, row["output"])[result["metric"]].fmeasure for r in references])
            for row in rows
            for references in [row["references"]]
        )
        assert result["mean"] == pytest.approx(expected)
        assert result["signature"].endswith(
            f"stem:{'yes' if stemming else 'no'}|refs:references_{result['over']}|split:all|n:60"
        )
    assert len(evaluation.results) == 6


def test_a_steady_lead_is_significant_however_much_the_examples_vary(put):
    words = [[f"w{n}" for n in range(size)] for size in range(2, 22)]
    files = {"r.txt": lambda w: w, "long.txt": lambda w: w[:2], "short.txt": lambda w: w[:1]}
    for name, cut in files.items():
        put(name, "".join(" ".join(cut(line)) + "\n" for line in words))
    gap = evaluate(["short.txt", "long.txt"], "r.txt").differences[0]
    assert gap["mean"] == pytest.approx(fmean(2 / (n + 1) - 4 / (n + 2) for n in range(2, 22)))
    assert (gap["system"], gap["verdict"], gap["losses"]) == ("short", "worse", 1000)


def test_a_corpus_gives_its_annotations_unless_the_title_is_asked_for(put):
    put("test/m1.subject", "Body.\n\n@subject\nlunch\n\n@ann0\nteam meal\n\n@ann1\nmeal\n")
    outputs = put("a.jsonl", lines({"id": "m1", "title": "lunch"}))
    annotated, titled = evaluate(outputs, "test"), evaluate(outputs, "test", against="title")
    assert (rouge1(annotated), rouge1(titled)) == ([0], [1])
    assert titled.signatures["mean"].endswith("refs:title|split:test|n:1")
    with pytest.raises(UserError, match=r"no summaries\. Set --against to 'annotations', 'title'"):
        evaluate(outputs, "test", against="summaries")


def test_titles_meet_a_posts_title_and_summaries_its_tldr(put):
    post = {"id": "x1", "subreddit": "tifu", "title": "lost keys", "created_utc": 1, "author": "u"}
    posts = put("p.jsonl", lines(post | {"selftext": "A long day it was.\n\nTL;DR: door was open"}))
    for column, expected in [("title", "lost keys"), ("summary", "door was open")]:
        outputs = put("a.jsonl", lines({"id": "x1", column: "x"}))
        assert evaluate(outputs, posts).examples[0].references == [expected]


def test_a_message_with_no_reference_is_left_out_with_a_warning(put, caplog):
    tickets = put("t.csv", "id,subject,description,answer\n1,Printer jam,It jams.,Open it.\n")
    outputs = put("a.csv", "id,title\n1,printer jam\n1#reply,Open\n")
    assert rouge1(evaluate(outputs, tickets)) == [1]
    assert "no title (1 of 2): '1#reply'" in caplog.text


def test_the_numbers_that_readers_give_rows_are_matched_as_ids(put):
    references = put("r.csv", "title,text\nfirst,A.\nsecond,B.\n")
    assert rouge1(evaluate(put("a.csv", "id,title\n2,second\n1,first\n"), references)) == [1, 1]


def test_two_named_columns_of_one_file_are_two_systems(put):
    table = put("all.csv", "case,old,new,truth\nx,a,a b,a b\n")
    options = {"id_column": "case", "output_column": ["old", "new"], "reference_column": "truth"}
    evaluation = evaluate(table, table, **options)
    assert evaluation.systems == ["all:old", "all:new"]
    assert rouge1(evaluation) == pytest.approx([2 / 3, 1])


def test_a_subset_must_be_the_same_for_every_system(put):
    references, first = put("r.csv", REFERENCES), put("a.csv", "id,title\nb,invoice paid\n")
    assert rouge1(evaluate(first, references, subset=True)) == [1]
    with pytest.raises(UserError, match=r"a.csv: ids that only other systems have \(1\): '007'"):
        evaluate([first, put("b.csv", "id,title\nb,x\n007,y\n")], references, subset=True)


@pytest.mark.parametrize(
    ("name", "text", "options", "told"),
    [
        (
            "a.csv",
            "id,title\n7,x\nb,y\n",
            {},
            "not in r.csv (1): '7'; ids with no output (1): '007'",
        ),
        (
            "a.csv",
            "id,title\nb,y\n",
            {},
            "no output (1): '007'. Add their outputs, or give --subset",
        ),
        ("a.csv", "id,title\n" + "".join(f"{n},x\n" for n in range(9)), {}, "'4' and 4 more"),
        ("a.csv", "id,title\nb,x\n007,y\nb,x\n", {}, "more than once (1): 'b'"),
        ("a.csv", "id,title\nb,x\n,y\n", {}, "a.csv, line 3: the column 'id' is empty"),
        ("a.csv", "id,title\nb,x, y\n", {}, "a.csv, line 2: more cells than columns"),
        ("a.csv", "id,title,summary\nb,x,y\n", {}, "may be in any of 'title', 'summary'"),
        ("a.csv", "id,mine\nb,x\n", {}, "no column such as 'output' among 'id', 'mine'"),
        ("a.csv", "id,title\nb,x\n007,y\n", {"output_column": "titel"}, "Did you mean 'title'?"),
        ("a.csv", "id,title\nb,x\n007,y\n", {"reference_column": "title"}, "no file has a column"),
        ("a.csv", "id,title\n", {}, "a.csv holds no rows"),
        ("a.jsonl", '{"id": "b", "title": "x"}\n{"id": "00', {}, "line 2: not a JSON object"),
        ("a.jsonl", '{"id": "b", "title": {"x": 1}}', {}, "line 1, column 'title': a cell is not"),
        ("a.txt", "x\ny\nz\n", {}, "3 rows against 2 in r.csv"),
        ("a.mbox", "", {}, "not a file of outputs"),
        ("a.txt", "x\ny\n", {"out": "r.csv"}, "r.csv is also an input"),
        ("a.txt", "x\ny\n", {"report": "r.csv"}, "one of: .html"),
        ("a.txt", "x\ny\n", {"names": ["p", "q"]}, "one --name for each system"),
    ],
)
def test_a_mistake_is_named(put, tmp_path, name, text, options, told):
    with pytest.raises(UserError) as caught:
        evaluate(put(name, text), put("r.csv", REFERENCES), **options)
    assert told in str(caught.value)
    assert (tmp_path / "r.csv").read_text() == REFERENCES


def test_files_with_one_stem_get_different_names():
    assert system_names(["x/out.csv", "y/out.csv", "b.jsonl.gz"]) == ["x/out", "y/out", "b"]
    assert system_names(["out.csv", "out.txt", "-"]) == ["out.csv", "out.txt", "stdin"]
    assert system_names(["a.csv", "a.csv"]) == ["a#1", "a#2"]


def test_an_interrupted_export_goes_on_where_it_stopped(put, tmp_path, monkeypatch):
    files = put("a.txt", "the cat\ninvoice paid\n"), put("r.csv", REFERENCES)
    scored, real = [], scoring._batch_scores

    def stop_once(batch, *rest):
        scored.append(batch[0][1][0])
        if len(scored) == 2:
            raise KeyboardInterrupt
        return real(batch, *rest)

    monkeypatch.setattr(scoring, "EXAMPLES_AT_ONCE", 1)
    monkeypatch.setattr(scoring, "_batch_scores", stop_once)
    with pytest.raises(KeyboardInterrupt):
        evaluate(*files, out="scores.csv")
    assert not (tmp_path / "scores.csv").exists()
    evaluate(*files, out="scores.csv")
    assert scored == ["the cat", "invoice paid", "invoice paid"]
    rows = csv.DictReader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: float(row["rouge1"]) for row in rows} == pytest.approx(
        {"007": 2 / 3, "b": 1}
    )


def test_a_private_note_is_no_reference(put):
    put("desk.csv", "id,title,text,private\n1,printer jams,It jams.,no\n2,fraud,Watch him.,yes\n")
    entries = read_entries(SourceParameters(path="desk.csv"), Named())
    assert [(entry.id, entry.body) for entry in entries] == [("1", "It jams.")]
