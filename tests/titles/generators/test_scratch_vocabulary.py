import pytest

from implicit_summ import UserError
from implicit_summ.titles.generators.scratch.vocabulary import END, UNKNOWN, Vocabulary, join, split


def vocabulary(sources, titles, size=100, title_size=100):
    texts = ([split(text, 50) for text in own] for own in (sources, titles))
    return Vocabulary.of(*texts, size, title_size)


@pytest.mark.parametrize(
    "title",
    ["E-mail: Q3 - final (v2.1), OK?", "Person1's trip to Place12", "会議の資料、Q3", "Café हिन्दी"],
)
def test_a_title_comes_back_as_it_was_written(title):
    assert join(split(title, 50)) == title


def test_a_tag_is_one_token_and_so_is_a_character_of_an_unspaced_script():
    assert split("Person12 会議 today", 3) == ["Person12", "会", "議"]


def test_a_word_is_read_in_any_case_and_written_as_most_titles_have_it():
    words = vocabulary(["ferc ferc ferc plan"], ["FERC Plan", "FERC", "Ferc"])
    assert words.text(words.title("ferc PLAN", 9)[:-1]) == "FERC Plan"


def test_a_word_seen_once_is_unknown_and_one_of_no_title_is_only_read():
    words = vocabulary(["see see plan once"], ["plan"])
    assert words.words == ["plan", "see"]
    assert words.source("plan see once", 9) == [4, 5, UNKNOWN, END]
    assert words.title("plan see once", 9) == [4, UNKNOWN, UNKNOWN, END]


def test_the_limits_keep_the_commonest_words():
    words = vocabulary(["a a a a b b b c c d d"], ["d d c"], size=2, title_size=1)
    assert (words.title_words, words.other_words) == (["d"], ["a"])


def test_titles_with_nothing_to_learn_are_refused():
    with pytest.raises(UserError, match="Add more messages"):
        vocabulary(["see see"], ["plan"])


def test_a_saved_vocabulary_lacks_one_pairs_words_addresses_and_long_numbers():
    sources = ["Q3 plan 2024 zebra to ann@x.org 4111", "plan Q3 2024 to ann@x.org 4111"]
    words = vocabulary(sources, ["zebra plan 4111", "Q3"])
    shared, rows = words.to_share()
    assert shared.words == ["q3", "plan", "2024", "to"]
    assert [words.words[row - 4] for row in rows[4:]] == shared.words
