"""What holds of the text functions for any text, and for text made of what they look for."""

import unicodedata
from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from html import escape

from hypothesis import given
from hypothesis import strategies as st
from mutants import PIECES

from implicit_summ.sources.reddit.markdown import split_quotes
from implicit_summ.text import subjects
from implicit_summ.text.cleaning import clean, composed
from implicit_summ.text.dates import mail_date, moment_of
from implicit_summ.text.html import html_to_text, looks_like_html
from implicit_summ.text.identifiers import IDENTIFIERS, find_identifiers
from implicit_summ.text.quotes import split_body
from implicit_summ.text.sentences import sentence_spans
from implicit_summ.text.tldr import split_tldr

TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), min_size=3, max_size=40).map("".join)
WORDS = st.lists(st.text("xyzé語", min_size=1, max_size=6), min_size=1, max_size=5).map(" ".join)


def letters(text):
    return "".join(filter(str.isalnum, text))


def is_taken_from(part, whole):
    """Whether the part's letters and digits are in the whole, in the same order."""
    left = iter(letters(whole))
    return all(letter in left for letter in letters(part))


@given(TEXT)
def test_cutting_a_body_invents_nothing_and_keeps_its_order(body):
    parts = split_body(body)
    assert is_taken_from(parts.own, body) and is_taken_from(parts.quoted, body)
    assert is_taken_from(parts.parent_text, body)
    assert parts.uncut == ("" if parts.own or parts.quoted else body.replace("\r\n", "\n").strip())
    assert "The goat left." in split_body(f"The goat left.\n\n{body}").own


@given(
    st.lists(st.tuples(st.sampled_from(["p", "div", "li", "b", "blockquote"]), WORDS), min_size=1)
)
def test_html_keeps_its_words_in_order_and_marks_only_the_quoted(elements):
    html = "".join(f"<{tag}>{escape(text)}</{tag}><style>no</style>" for tag, text in elements)
    lines = html_to_text(html).split("\n")
    assert looks_like_html(html)
    assert letters("".join(lines)) == letters("".join(text for _, text in elements))
    quoted = [line[2:] for line in lines if line.startswith("> ")]
    assert quoted == [text for tag, text in elements if tag == "blockquote"]


@given(TEXT)
def test_any_markup_gives_text_with_no_zero_and_no_empty_line_at_its_ends(markup):
    text = html_to_text(markup)
    assert "\0" not in text and text == text.strip("\n")


@given(TEXT)
def test_sentences_are_in_order_and_only_space_lies_between_them(text):
    spans = sentence_spans(text)
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    assert edges == sorted(edges) and all(start < end for start, end in spans)
    assert not any(text[a:b].strip() for a, b in zip(edges[::2], edges[1::2], strict=True))


@given(TEXT)
def test_a_post_and_its_tldr_share_no_letter(post):
    text, summary = split_tldr(post)
    assert is_taken_from(text, post) and is_taken_from(summary or "", post)
    assert len(letters(text + (summary or ""))) <= len(letters(post))
    assert (text + (summary or "")).count("Ann Lee") == post.count("Ann Lee")
    assert split_tldr(f"{post}\n\nThe goat left.\n\nTL;DR: Goat gone.")[1] is not None


@given(TEXT)
def test_each_word_of_a_comment_is_either_own_or_quoted(comment):
    own, quoted = split_quotes(comment)
    assert is_taken_from(own, comment) and is_taken_from(quoted, comment)
    assert len(letters(own + quoted)) == len(letters(comment))


@given(
    st.lists(st.sampled_from(["Re: ", "AW:", "Re[2]: ", "Fwd: ", "[R] Re: "]), max_size=9), WORDS
)
def test_marks_come_off_a_subject(marks, title):
    subject = "".join(marks) + title
    assert subjects.without_marks(subject) == title
    assert subjects.base_subject(subject) == subjects.base_subject(title.upper())
    assert subjects.is_forward(subject) == (marks[:1] == ["Fwd: "])
    assert subjects.is_reply(subject) == (marks[:1] not in ([], ["Fwd: "]))


@given(TEXT)
def test_only_the_start_of_a_subject_is_cut(subject):
    assert subject.endswith(subjects.without_list_tags(subject))
    assert subject.rstrip().endswith(subjects.without_marks(subject))


@given(TEXT, st.integers(1000, 9999))
def test_identifiers_are_found_whatever_stands_before_them(text, number):
    planted = {f"a{number}@b.org": "Email", f"713-555-{number}": "Phone", f"#{number}": "Ticket"}
    text = " and ".join([text, *planted])
    found = find_identifiers(text, IDENTIFIERS)
    assert found.items() >= planted.items() and all(each in text for each in found)


@given(st.text("ae\u0301\u0316\u0f73\u1100\u1161 \n\u200b"))
def test_cleaning_composes_as_the_standard_does_and_only_once(text):
    assert composed(text) == unicodedata.normalize("NFC", text)
    assert clean(clean(text)) == clean(text)


@given(st.integers(10**8, 2**32), st.integers(-12, 12))
def test_a_time_is_the_same_in_each_form(seconds, hours):
    moment = datetime.fromtimestamp(seconds, timezone(timedelta(hours=hours)))
    forms = [f"{seconds}{fraction}" for fraction in ("", ".0", "000", "000000")]
    forms += [mail_date(format_datetime(moment)), f"{moment.astimezone(UTC):%Y%m%d%H%M%S}"]
    assert set(map(moment_of, forms)) == {moment}
