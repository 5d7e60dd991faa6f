import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from implicit_summ.cli.main import main


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


@pytest.fixture(scope="module")
def model(topics_csv, tiny_params, tmp_path_factory):
    out = tmp_path_factory.mktemp("cli") / "model"
    given = tiny_params | {"curriculum.budget": 480}
    params = [f"--param={key}={value}" for key, value in given.items()]
    done = run("train", "titler", topics_csv, "--out", out, "--preset", "quick", *params)
    assert done.exit_code == 0
    assert f"Model: {out}" in done.stdout
    return out


def test_title_gives_a_line_for_each_message_in_order_with_its_id(model, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("id,text\n007,picnic today\nNA,\n1.50,the audit plan\n")
    lines = [
        json.loads(line)
        for line in run("title", path, "--model", model, "--json").stdout.splitlines()
    ]
    assert [line["id"] for line in lines] == ["007", "NA", "1.50"]
    assert [bool(line["title"]) for line in lines] == [True, False, True]
    plain = run("title", path, "--model", model).stdout
    assert plain.splitlines() == [line["title"] for line in lines]


def test_read_takes_standard_input():
    line = json.loads(run("read", "-", input="Just a note.\n> quoted\n").stdout)
    assert (line["id"], line["text"], line["parent_id"]) == ("-", "Just a note.", None)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("title {table} --model {folder}", "no saved model here"),
        ("title {folder}/none.csv --model {folder}", "no such file"),
        (
            "train titler {table} --out {folder}/m --preset fast",
            "quick, default, best, plain, thesis",
        ),
        ("train titler {table} --out {folder}/m --param seed", "KEY=VALUE"),
        ("train titler {folder} --out {folder}/m", "the next run would read it"),
        ("train titler {table} --out {folder}/m[2]", "another --work"),
        ("read {table} --text-column bdy", "no column 'bdy'"),
    ],
)
def test_a_mistake_exits_2_with_one_line(arguments, told, topics_csv, tmp_path):
    done = run(*arguments.format(table=topics_csv, folder=tmp_path).split())
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert told in done.stderr


def test_reading_imports_nothing_heavy_and_telemetry_is_off(sample):
    code = (
        "import os, sys, implicit_summ, implicit_summ.cli.main\n"
        f"list(implicit_summ.read({str(sample)!r}))\n"
        "heavy = {'torch', 'transformers', 'kedro', 'mlflow', 'spacy', 'pandas'}\n"
        "print(heavy & set(sys.modules), os.environ['MLFLOW_DISABLE_TELEMETRY'])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env={})
    assert done.stdout == "set() true\n", done.stderr
