import random

import pytest

from implicit_summ.titles.mending import form, losses, wording
from implicit_summ.titles.mending.poor import Poor
from implicit_summ.titles.mending.prefixes import Prefixes

BODY = (
    "When I rotate the phone, the TableView does not keep its scroll position and the app "
    "crashes. It is the same on Android and on iOS 9.3, with every configuration that we have."
)


@pytest.mark.parametrize(
    ("title", "flaw"),
    [
        ("TableView does not keep its scroll position", None),
        ("Users' TableView crashes in 'landscape' (every time)", None),
        ("App crashes after setData() on the TableView", None),
        ("Ti.UI.createView ( backgroundColor:'red', width: 320'", form.CODE),
        ("var view = table on the phone", form.CODE),
        ("@rotate crashes the TableView app", form.CODE),
        ("TableView crashes the app (on Android", form.UNBALANCED),
        ("TableView crashes in 'landscape mode", form.UNBALANCED),
        ('TableView says "no scroll position', form.UNBALANCED),
        ("TableView loses its scroll position when", form.DANGLING),
        ("TableView scroll position does not", form.DANGLING),
        ("TableView loses scroll position,", form.DANGLING),
        ("Scroll position", form.FRAGMENT),
        ("And the TableView app crashes", form.FRAGMENT),
        ("Please help with this problem", form.FRAGMENT),
        ("When rotating the Android phone", form.FRAGMENT),
        ("TableView works fine on Android", form.ALL_IS_WELL),
        ("TableView crashes on iOS 9", form.BROKEN_WORD),
        ("", form.FRAGMENT),
        ("TableView crashes with scroll=false", None),
        ("After rotating the Android phone", form.FRAGMENT),
        ("TableView scroll position has completely", form.DANGLING),
        ("Expected result TableView keeps position", form.POINTS),
        ("TableView crashes with the following position", form.POINTS),
        ("Scroll position of the scroll position", form.STUTTERS),
        ("TableView crashes with every config", form.BROKEN_WORD),
        ("TableView crashes " + "again and ".join("abcdefghijklmn"), form.TOO_LONG),
    ],
)
def test_a_title_is_well_formed_or_its_flaw_is_named(title, flaw):
    assert form.flaw(title, BODY) == flaw


@pytest.mark.parametrize(
    ("title", "flaw"),
    [
        ("Leer cada línea de un fichero", None),
        ("Leer cada lnea de un fichero", form.BROKEN_WORD),
        ("Leer cada línea del fichero con", form.DANGLING),
    ],
)
def test_in_spanish(title, flaw):
    assert form.flaw(title, "Quiero leer cada línea de un fichero con la función scan.") == flaw


def test_in_chinese():
    body = "公司的打印机每天早上都会卡纸，换了纸盒也没有用。"
    assert form.flaw("打印机每天早上都会卡纸", body) is None
    assert form.flaw("卡纸", body) == form.FRAGMENT


def test_no_title_makes_the_rules_fail():
    rng, pieces = random.Random(0), [*" '’\"([:-_.电é1", "the ", "Android", "n't", "😀", "\u0301"]
    for _ in range(300):
        title = "".join(rng.choices(pieces, k=rng.randrange(12)))
        prefix, rest = Prefixes([title] * 3).split(title)
        assert title.strip().endswith(rest) and prefix.strip() in title
        assert form.flaw(title, BODY) != form.TOO_LONG
        assert losses.loss(title, title, BODY) is None
        fit = Poor("", title, f"{title}\n{BODY}").fitted(wording.as_title(title, BODY))
        assert bool(fit.title) != bool(fit.unfit)


@pytest.mark.parametrize(
    ("old", "new", "lost"),
    [
        ("Table view crash", "TableView crashes on rotation", None),
        ("Help, please", "TableView forgets its position", None),
        ("TableView does not work", "Add a row to the TableView", losses.LOSES_NEGATION),
        ("Not working", "TableView on a phone", losses.LOSES_NEGATION),
        ("Crash on Android", "TableView crashes on rotation", losses.LOSES_WORDS),
        ("TableViewRow issue", "TableView crashes on rotation", losses.LOSES_WORDS),
        ("Crash in 7.1", "TableView crashes in 7.2", losses.LOSES_WORDS),
        ("TableView doesn't scroll", "TableView scrolls on rotation", losses.LOSES_NEGATION),
        ("TableView doesn't scroll", "TableView fails to scroll on rotation", None),
    ],
)
def test_what_the_old_title_told_must_stay(old, new, lost):
    assert losses.loss(old, new, BODY) == lost


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Android: Crash", ("Android: ", "Crash")),
        ("android - Crash", ("android - ", "Crash")),
        ("Android:", ("Android: ", "")),
        ("[Rd] Re: Android: help", ("[Rd] Android: ", "help")),
        ("Re: [Rd]help", ("[Rd] ", "help")),
        ("Note: the lift", ("", "Note: the lift")),
        ("Meeting at 10:30", ("", "Meeting at 10:30")),
    ],
)
def test_a_prefix_is_a_tag_or_what_many_titles_have(title, parts):
    assert Prefixes(["Android: a", "Android: b", "ANDROID - c", "Note: d"]).split(title) == parts


@pytest.mark.parametrize(
    ("proposal", "title"),
    [
        ("I can't open my inbox.", "Can't open inbox"),
        ("However, it seems that the `map` is blank, and", "Map is blank"),
        ("A customer has reported that iPads freeze", "iPads freeze"),
        ("In other words, the map is blank", "Map is blank"),
        ("We need to support dark mode", "Support dark mode"),
        ("Two of our packers are ill", "Two of our packers are ill"),
        ("A4 paper jams", "A4 paper jams"),
    ],
)
def test_a_sentence_loses_only_its_lead_in_and_its_loose_end(proposal, title):
    assert wording.as_title(proposal, BODY) == title


def test_a_word_of_another_language_is_no_english_lead_in():
    said = "A veces el informe no se abre con los datos del mes."
    assert wording.as_title(said, said) == said[:-1]


def test_a_name_from_the_code_gets_its_small_letter_back():
    assert wording.as_in_code("OnClick never fires", "My onClick is dead") == "onClick never fires"
    assert wording.as_in_code("TableView is blank", "TableView, tableView") == "TableView is blank"
