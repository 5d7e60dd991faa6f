import pytest
from hypothesis import given
from hypothesis import strategies as st

from implicit_summ.text.tldr import split_tldr

STORY = "I left the gate open this morning.\n\nThe goat walked to the bakery and ate the buns."
GIST = "Goat robbed a bakery."
SPELLINGS = [
    *("TL;DR", "tl;dr", "Tldr", "TL:DR", "TL/DR", "tl; dr", "TL ; DR", "tl,dr", "TL DR", "TL-DR"),
    *("T.L.D.R", "TDLR", "TL;RD", "TL;DNR"),
    *("Too long; didn't read", "too long, didn’t read"),
]
WRAPPINGS = [
    *("{}: {}", "{} {}", "{} - {}", "{}; {}", "{}... {}", "{}\n{}", "{}:\n\n{}", "{}? {}"),
    *("**{}:** {}", "**{}**: {}", "**{}: {}**", "*{}* {}", "__{}__ {}", "***{}*** — {}"),
    *("## {}\n\n{}", "> {}: {}", "({}: {})", "({}) {}", "[{}] {}", "{}: >!{}!<", "\\*{}\\*: {}"),
    *("Obligatory {}: {}", "**Edit:** {} {}", "So, {}, {}", "{} version: {}", "---\n\n{}: {}"),
]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_is_found(spelling):
    assert split_tldr(f"{STORY}\n\n{spelling}: {GIST}") == (STORY, GIST)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
@pytest.mark.parametrize("layout", ["{story}\n\n{tldr}", "{tldr}\n\n{story}"])
def test_markdown_goes_with_the_label(wrapping, layout):
    post = layout.format(story=STORY, tldr=wrapping.format("TL;DR", GIST))
    assert split_tldr(post) == (STORY, GIST)


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
@pytest.mark.parametrize("edit", ["EDIT: it is home.", "**Edit 2:** it is home.", "Update: home."])
def test_an_edit_after_it_stays_in_the_text(gap, edit):
    assert split_tldr(f"{STORY}\n\nTL;DR: {GIST}{gap}{edit}") == (f"{STORY}\n\n{edit}", GIST)


@pytest.mark.parametrize("after", ["P.S. it is well", "Sorry, on mobile.", "It went on. " * 40])
def test_an_afterword_stays_in_the_text(after):
    assert split_tldr(f"{STORY}\n\nTLDR {GIST}\n\n{after}") == (f"{STORY}\n\n{after}".strip(), GIST)


@pytest.mark.parametrize(
    ("post", "text", "summary"),
    [
        (f"{STORY} TL;DR {GIST}", STORY, GIST),
        (f"{STORY}\nTL;DR: {GIST}\n\nBuns lost.", STORY, f"{GIST} Buns lost."),
        (f"TL;DR:\n\n1. gate\n\n2. goat\n\n{STORY}", STORY, "1. gate 2. goat"),
        (f"TL;DR: {GIST}\nIt began at six.\nIt ended.", "It began at six.\nIt ended.", GIST),
        (f"TL;DR: {GIST} {'It went on. ' * 40}", ("It went on. " * 40).strip(), GIST),
        (f"TL;DR: Oops.\n\n{STORY}\n\nActual TL;DR: {GIST}", STORY, f"Oops.\n{GIST}"),
        (f"TL;DR: {GIST}\n\n{STORY}\n\nTL;DR: {GIST}", STORY, GIST),
        (f"**{GIST}**\n\n{STORY}\n\nTL;DR: {GIST}", STORY, GIST),
        (f"TL;DR at the bottom.\n\n{STORY}\n\nTL;DR: {GIST}", STORY, GIST),
        (f"{STORY}\n\nTL;DR: at the end of it I paid.", STORY, "at the end of it I paid."),
        (f"{STORY}\n\nTL;DR: -5 buns", STORY, "-5 buns"),
        (f"{STORY}\n\nTL;DR: Edited a sign, lost a goat", STORY, "Edited a sign, lost a goat"),
        (f"{STORY}\n\nTL;DR:\n\nEdited a sign, lost a goat", STORY, "Edited a sign, lost a goat"),
        (f"{STORY}\n\nTL;DR:", STORY, None),
        (f"TL;DR: {GIST}", "", GIST),
    ],
)
def test_where_it_begins_and_ends(post, text, summary):
    assert split_tldr(post) == (text, summary)


@pytest.mark.parametrize(
    "line",
    [
        "There is a TL;DR at the end.",
        "Sorry, no tldr for this one.",
        "Edit: added TL;DR",
        "TL;DR at the bottom for the lazy.",
        "See https://example.org/my_tldr_page and r/tldr today.",
        "The bottle drained, and atldr is no word.",
    ],
)
def test_speaking_of_one_is_not_one(line):
    post = f"{line}\n\n{STORY}"
    assert split_tldr(post) == (post, None)


def _sentences(*words):
    sentence = st.lists(st.sampled_from(words), min_size=1, max_size=9).map(" ".join)
    return st.lists(sentence.map(lambda text: f"{text.capitalize()}."), min_size=1, max_size=4)


@given(
    _sentences("gate", "goat", "walked", "buns"),
    _sentences("lesson", "learned", "twice"),
    st.sampled_from(SPELLINGS),
    st.sampled_from(WRAPPINGS),
    st.booleans(),
)
def test_no_word_crosses_between_story_and_summary(story, gist, spelling, wrapping, at_top):
    story, gist = "\n\n".join(story), " ".join(gist)
    parts = [story, wrapping.format(spelling, gist)]
    assert split_tldr("\n\n".join(parts[::-1] if at_top else parts)) == (story, gist)


@given(st.lists(st.sampled_from(["TL;DR", "\n", " ", "*", "(", ")", ":", "Edit:", "below", "é"])))
def test_any_text_splits_with_no_word_lost_or_repeated(pieces):
    post = "".join(pieces)
    text, summary = split_tldr(post)
    assert summary is None or summary == summary.strip() != ""
    # Only a label and its marks may go, and with no label nothing does.
    assert (text + (summary or "")).count("é") == post.count("é")
    assert "TL;DR" in post or (text.strip(), summary) == (post.strip(), None)
