import csv
import json

import pandas as pd
import pytest
from click.testing import CliRunner

from implicit_summ.cli.main import main
from implicit_summ.titles.style.analysis import measured, profiles, variation_table
from implicit_summ.titles.style.authors import author_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["ann.lee@x.org", " Ann.Lee@X.org", '"Lee, Ann" <ann.lee@x.org>', "mailto:ann.lee@x.org"],
        ["ann.lee@x.org", "ann.lee+lists@x.org", "ann.lee at x.org", "'ann..lee@x.org'"],
        ["ann.lee@x.org", "bob@y.org <ann.lee@x.org>", "ann.lee at x.org (Ann)"],
        ["annlee@gmail.com", "Ann.Lee@googlemail.com"],
        ["ann_99", "u/Ann_99", "/u/ann_99", "@ann_99"],
    ],
)
def test_spellings_of_one_author(spellings):
    assert set(map(author_key, spellings)) == {spellings[0]}


def test_other_people_stay_apart_and_some_names_are_nobody():
    people = ["ann.lee@x.org", "annlee@x.org", "ann.lee@y.org", "ann.lee", "deleted"]
    assert list(map(author_key, people)) == people
    assert set(map(author_key, ["[deleted]", " [Deleted]", "", None, float("nan")])) == {None}


def styles_of(lengths):
    rows = [(author, " ".join(["gas"] * n)) for author, counts in lengths.items() for n in counts]
    table = pd.DataFrame(rows, columns=["author", "title"])
    return measured(table.assign(id=table.index, text="the gas"))


def test_variation_by_hand_and_beside_chance():
    lengths = {
        "a": [2, 2, 2],
        "b": [6, 6, 10, 10],
        "c": [1, 9],
        "d": [5] * 30,
        "[deleted]": [1] * 5,
    }
    table = variation_table(styles_of(lengths)).set_index(["property", "posts"]).loc["words"]
    assert table["authors"].tolist() == [2, 0, 0, 0, 1]
    # The deviation of b's titles is 2, and their mean 8.
    assert table["variation"].dropna().to_dict() == {"3-4": (0 + 2 / 8) / 2, "30+": 0}
    assert table["shuffled_lowest"]["30+"] > 0.1


def test_a_profile_by_hand():
    first, second = profiles(styles_of({"A": [1], "b": [1, 3], "B": [8]})).to_dict("records")
    assert (first["author"], first["posts"], first["words"]) == ("b", 3, 4)
    assert first["words_variation"] == pytest.approx((26 / 3) ** 0.5 / 4)
    assert first["example"] == "gas gas gas"
    assert (second["position"], second["abstractedness"]) == (0.5, 0)


def style(*arguments):
    return CliRunner().invoke(main, ["style", *map(str, arguments)], catch_exceptions=False)


def test_the_command_leaves_out_replies_and_keeps_text_as_text(tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text(
        "id,author,title,text\n1,=a,hello,nothing shared\n2,B@x.org,gas bill,the gas bill\n"
        "3,b@x.org,oil,oil is up\n4,b@x.org,Re: a much longer subject,so it is\n"
    )
    first, second = map(json.loads, style(path, "--json").stdout.splitlines())
    assert (first["author"], first["posts"], first["words"]) == ("b@x.org", 2, 1.5)
    assert (second["position"], second["abstractedness"]) == (None, 1)
    assert len(style(path, "--min-posts", 2).stdout.splitlines()) == 2
    style(path, "--out", tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig")))
    assert rows[1]["author"] == "'=a"


def test_a_corpus_with_no_authors_is_refused(topics_csv):
    refused = style(topics_csv)
    assert refused.exit_code == 2
    assert "`author`" in refused.stderr and "--author-column" in refused.stderr
