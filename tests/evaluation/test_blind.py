"""The ratings here are made up by the tests, or are the counts in the thesis's table 4.3."""

import csv
import json
import random
from pathlib import Path

import openpyxl
import pytest
from scipy.stats import chisquare

from implicit_summ.api.evaluation import export_blind, tally_blind
from implicit_summ.core.errors import UserError
from implicit_summ.evaluation.blind_ratings import sides

SYSTEMS = ["ours.csv", "theirs.csv"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """120 messages. On every sixth, the outputs differ in spacing alone."""
    monkeypatch.chdir(tmp_path)
    numbers = range(120)
    save("mail.csv", [{"id": f"m{n}", "text": f"=Body {n}"} for n in numbers])
    save("ours.csv", [{"id": f"m{n}", "title": f"red {n}"} for n in numbers])
    theirs = [{"id": f"m{n}", "title": f"blue {n}" if n % 6 else f"red  {n}"} for n in numbers]
    save("theirs.csv", theirs)


def save(name, rows, **options):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **options)
        writer.writeheader()
        writer.writerows(rows)
    return name


def exported(name="sheet.csv", **options):
    export_blind(SYSTEMS, "mail.csv", name, **options)
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def rate(rows, criterion, counts):
    """Fill in so many of each step, from "ours is better" to "theirs is better"."""
    steps = [step for step, count in enumerate(counts, start=1) for _ in range(count)]
    for row, step in zip(rows, steps, strict=False):
        row[criterion] = str(step if row["A"].startswith("red") else 5 - step)
    return rows


def test_the_sheet_has_differing_pairs_on_even_sides_and_names_no_system():
    rows = exported()
    assert len(rows) == len({row["text"] for row in rows}) == 90
    for row in rows:
        number = row["text"].removeprefix("'=Body ")
        assert {row["A"], row["B"]} == {f"red {number}", f"blue {number}"}
        assert int(number) % 6
    assert sum(row["A"].startswith("red") for row in rows) == 45
    given = Path("sheet.csv").read_text() + Path("sheet.instructions.txt").read_text()
    assert "ours" not in given and "theirs" not in given
    assert exported() == rows != exported("other.csv", seed=1)


def test_too_few_differing_outputs_are_all_used_and_none_is_a_mistake(caplog):
    assert len(exported(pairs=500)) == 100
    assert "only 100 messages" in caplog.text
    with pytest.raises(UserError, match="differ on no message"):
        export_blind(["ours.csv", "ours.csv"], "mail.csv", "same.csv")


@pytest.mark.parametrize(
    ("counts", "chi_square", "level"),
    [
        ([42, 17, 14, 17], 8.711, 0.01),
        ([37, 25, 20, 8], 12.844, 0.01),
        ([22, 34, 25, 9], 5.378, 0.05),
        ([8, 55, 26, 1], 14.4, 0.05),
    ],
)
def test_the_thesis_counts_come_back_and_reach_its_levels(counts, chi_square, level):
    rows = rate(rate(exported(), "informativeness", counts), "fluency", counts[::-1])
    informative, fluent = tally_blind(save("sheet.csv", rows))
    assert (informative.counts, fluent.counts) == (counts, counts[::-1])
    assert informative.votes.chi_square == pytest.approx(chi_square, abs=1e-3)
    assert informative.votes.p < level
    assert (informative.preferred, fluent.preferred) == ("ours", "theirs")


def test_chi_square_equals_scipys():
    rng = random.Random(0)
    for _ in range(100):
        totals = rng.randint(0, 200), rng.randint(1, 200)
        ours, peer = sides(*totals), chisquare(totals)
        assert (ours.chi_square, ours.p) == pytest.approx((peer.statistic, peer.pvalue))


def test_a_sheet_is_read_as_people_save_it():
    spellings = {"1": " 1,0", "2": "a SLIGHTLY better", "3": "3.0", "4": "４", "": " "}
    rows = rate(exported(), "informativeness", [5, 6, 7, 8])
    saved = [
        {"Note": "a; b", "Fluency": "", "PAIR": row["pair"].upper()}
        | {"Informativeness ": spellings[row["informativeness"]]}
        for row in rows[:80]
    ]
    random.Random(0).shuffle(saved)
    informative, fluent = tally_blind(save("ann.csv", saved, delimiter=";"), "sheet.key.json")
    assert (informative.counts, informative.blank, informative.preferred) == (
        [5, 6, 7, 8],
        64,
        None,
    )
    assert (fluent.counts, fluent.blank, fluent.votes.p) == ([0, 0, 0, 0], 90, None)


def test_a_workbook_keeps_text_as_text_and_comes_back():
    export_blind(SYSTEMS, "mail.csv", "sheet.xlsx", pairs=4)
    book = openpyxl.load_workbook("sheet.xlsx")
    for _, text, a, _, informativeness, *_ in book.active.iter_rows(min_row=2):
        assert (text.value[:5], text.data_type, text.alignment.wrap_text) == ("=Body", "s", True)
        informativeness.value = 1.0 if a.value.startswith("red") else 4
    book.save("sheet.xlsx")
    informative, _ = tally_blind("sheet.xlsx")
    # p is 0.046, but four votes are too few for the test.
    assert (informative.counts, informative.preferred) == ([4, 0, 0, 0], None)


def test_raters_who_agree_on_the_same_pairs_do_not_make_a_small_lead_significant():
    rows = rate(exported(), "fluency", [50, 0, 0, 40])
    sheets = [save(f"rater{n}.csv", rows) for n in range(4)]
    _, fluent = tally_blind(sheets, "sheet.key.json")
    assert (fluent.counts, fluent.by_sheet["rater3.csv"]) == ([200, 0, 0, 160], [50, 0, 0, 40])
    assert fluent.votes.p < 0.05 < fluent.by_pair.p
    assert (fluent.by_pair.first, fluent.by_pair.second, fluent.preferred) == (50, 40, None)


@pytest.mark.parametrize("rating", ["5", "0", "2.5", "A", "tie", "1 B better"])
def test_a_bad_rating_names_its_cell(rating):
    rows = exported()
    rows[2]["fluency"] = rating
    with pytest.raises(UserError, match=rf"line 4, column 'fluency' \(pair p003-.*'{rating}'"):
        tally_blind(save("sheet.csv", rows))


def test_sheets_that_would_give_a_false_result_are_refused():
    rows = exported()
    with pytest.raises(UserError, match="holds no ratings"):
        tally_blind("sheet.csv")
    save("sheet.csv", rate(rows, "fluency", [90]))
    exported("other.csv", seed=1)
    with pytest.raises(UserError, match="the key has no pair"):
        tally_blind("sheet.csv", "other.key.json")
    with pytest.raises(UserError, match="given twice"):
        tally_blind(["sheet.csv", "./sheet.csv"])
    with pytest.raises(UserError, match=r"line 92: pair .* comes twice"):
        tally_blind(save("joined.csv", [*rows, rows[0]]), "sheet.key.json")
    Path("bad.json").write_text(json.dumps({"systems": []}))
    with pytest.raises(UserError, match="is not a key"):
        tally_blind("sheet.csv", "bad.json")


def test_export_replaces_no_ratings_no_other_file_and_no_key_in_use():
    rows = exported()
    save("filled.csv", rate(rows, "fluency", [1]))
    Path("notes.csv").write_text("a,b\n1,2\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name, told in [
        ("filled.csv", "holds ratings"),
        ("notes.csv", "not an unfilled sheet"),
        ("mail.csv", "also an input"),
        ("sheet.csv", "key to another sheet"),
    ]:
        with pytest.raises(UserError, match=told):
            exported(name, seed=1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
