import json
import random

import pandas as pd
import pytest

from implicit_summ import Message, UserError
from implicit_summ.config.presets import resolve
from implicit_summ.config.style import StyleParameters
from implicit_summ.research.style_trials.sets import KNOWN, OTHERS, with_sets
from implicit_summ.titles.style.authors import times_of
from implicit_summ.titles.style.model import FILE, Styles
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.style.properties import Style
from implicit_summ.titles.style.request import Request
from implicit_summ.titles.style.steering import nearest
from implicit_summ.titles.styled_inputs import earlier_titles


def corpus(authors=12, posts=12):
    """Author n copies the first n % 6 + 1 words of the body. They take turns, a day each."""
    rng, rows = random.Random(0), []
    for day in range(authors * posts):
        body, author = [f"w{rng.randrange(2000)}" for _ in range(20)], day % authors
        date = (pd.Timestamp("2020-01-01") + pd.Timedelta(days=day)).isoformat()
        title = " ".join(body[: author % 6 + 1])
        rows.append((str(day), f"user{author}@x.org", date, title, " ".join(body), "train"))
    return pd.DataFrame(rows, columns=["id", "author", "date", "title", "text", "split"])


@pytest.fixture(scope="module")
def styles():
    return Styles.fit(corpus(), StyleParameters(control=True, earlier_titles=2))


def test_an_authors_style_is_predicted_and_what_is_asked_wins(styles):
    assert styles.request("new", StyleOptions("User4@x.org")) == Request(Style(5, 0, 0), firm=True)
    assert styles.request("new", StyleOptions("user1@x.org", abstractedness=1)).style == Style(
        2, 0, 1
    )
    assert styles.request("new", StyleOptions("stranger")) == Request()


def test_an_author_of_few_or_uneven_titles_has_no_firm_habit():
    pairs = corpus(1, 9).assign(title=["a " * n for n in (9, 1, 2, 3, 3, 3, 4, 5, 6)])
    pairs.loc[0, "author"] = "once"
    styles = Styles.fit(pairs, StyleParameters(control="auto"))
    # The usual title has three words, and counts twice beside an author's own.
    assert styles.request("new", StyleOptions("once")) == Request(Style(3))
    assert styles.request("new", StyleOptions("user0@x.org")) == Request(Style(3))


def test_a_new_author_needs_only_titles(styles):
    request = styles.request(
        "the gas bill", StyleOptions("new", ["my gas bill is up", "a b c d e"])
    )
    assert request.prefix(96) == "5 words | same: my gas bill is up | other: a b c d e | "
    whole = StyleOptions(examples=[Message("1", "the gas bill", "Gas")])
    assert styles.request("the gas bill", whole).earlier == ((pytest.approx(1), "Gas"),)


def test_a_training_pair_is_shown_only_titles_written_before_it():
    pairs = corpus().sample(frac=1, random_state=0)
    written = {row.title: (int(row.id), row.author) for row in pairs.itertuples()}
    earlier = dict(earlier_titles(pairs, 2, 200))
    assert earlier["0"] == () and len(earlier["30"]) == 2
    for row in pairs.itertuples():
        for _, title in earlier[row.id]:
            assert written[title] < (int(row.id), "") and written[title][1] == row.author


def test_what_is_saved_is_only_figures_and_predicts_the_same(styles, tmp_path):
    styles.save(tmp_path)
    saved = json.loads((tmp_path / FILE).read_text())
    assert saved.keys() == {"parameters", "salt", "usual_words", "habits"}
    assert {tuple(post) for posts in saved["habits"].values() for post in posts} == {
        (length, 0, 0) for length in range(1, 7)
    }
    assert "user" not in str(saved)
    assert Styles.load(tmp_path, 2).authors == styles.authors
    (tmp_path / FILE).write_text("{}")
    with pytest.raises(UserError, match="damaged"):
        Styles.load(tmp_path, 2)


def test_a_far_position_is_brought_within_reach():
    body = [f"w{n}" for n in range(1001)]
    read = Request(Style(2, 0.5)).focused(" ".join(body)).split()
    assert read[:18] == [*body[:16], "=>", "w496"]
    assert Request(Style(position=1)).focused("a b c") == "a b => c"
    assert Request(Style(2, 0.5)).focused(" ".join(body), marked=False).startswith("w496 w497")
    assert Request(Style(3, None, 0.3)).prefix(96) == "3 words | 25% new | "


def test_length_decides_before_the_other_properties():
    titles, body = ["", "gas", "gas bill", "hello there", "the gas bill"], "the gas bill"
    assert nearest(titles, body, Style(2)) == [2, 3]
    assert nearest(titles, body, Style(2, abstractedness=1)) == [3]
    assert nearest(titles, body, Style(position=0)) == [4]
    assert nearest(titles, body, Style()) == [1, 2, 3, 4]


def sets(pairs, **given):
    return with_sets(pairs, resolve({"source.path": "x"} | given))


def test_by_time_nothing_later_is_trained_on():
    pairs = corpus(4, 25)
    pairs.loc[99, "author"], pairs.loc[98, "title"] = "newcomer", pairs["title"][3].upper()
    split = sets(pairs.sample(frac=1, random_state=0), **{"style.posts_per_author": 2}).sort_index()
    assert split["split"].tolist() == ["train"] * 80 + ["dev"] * 10 + ["test"] * 10
    assert split["set"].value_counts().to_dict() == {KNOWN: 8, OTHERS: 1}
    assert split["seen"][90:].tolist() == [False] * 8 + [True, False]


def test_the_papers_sets_hold_one_post_of_each_frequent_author():
    pairs = corpus(4, 25)
    pairs.loc[20:, "author"] = [f"rare{n // 4}" for n in range(80)]
    split = sets(pairs, **{"style.sets": "paper"})
    assert split["set"].value_counts().to_dict() == {OTHERS: 8, KNOWN: 4}
    each = split.groupby("known")["split"].agg(sorted).tolist()
    assert each == [["dev", "test", "train", "train", "train"]] * 4


@pytest.mark.parametrize(
    ("date", "told"), [(None, "source.columns.date"), ("2020-01-01", "one date")]
)
def test_pairs_that_cannot_be_split_by_time_are_refused(date, told):
    with pytest.raises(UserError, match=told):
        sets(corpus().assign(date=date))


def test_dates_that_tell_an_order_and_those_that_do_not():
    told = ["2020-03-01T01:00+01:00", "1583020800", "1583020800000", "1 March 2020", "2020-03-01"]
    untold = ["01/03/2020", "13.03.20 10:00", "soon", None, "1980-01-01"]
    times = times_of(pd.DataFrame({"date": told + untold}))
    assert set(times[:5]) == {pd.Timestamp("2020-03-01", tz="UTC")} and times[5:].isna().all()


def test_examples_count_after_training_on_one_author():
    styles = Styles.fit(corpus(1, 40), StyleParameters())
    assert styles.request("new text", StyleOptions(examples=["a b c d e f g"])).style.words == 7


def test_earlier_titles_leave_room_for_the_body_in_any_script():
    prefix = Request(earlier=((0, "会" * 40), (0, "gas " * 40))).prefix(96)
    assert prefix == f"other: {'会' * 5} | other: {'gas ' * 16}| "
    assert Request(Style(position=0.8)).focused("一二三四五") == "一二三四 => 五"
