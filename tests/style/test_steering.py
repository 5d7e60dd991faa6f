from types import SimpleNamespace

from implicit_summ.abstractive.steering import Wish, steered
from implicit_summ.style.properties import Style

BEAMS = {
    "styled": ["see you", "gas report due", "daily gas report now"],
    "neutral": ["gas report due", "report due today"],
}
GENERATOR = SimpleNamespace(
    parameters=SimpleNamespace(beams=6),
    candidates=lambda sources, *_: [BEAMS[source] for source in sources],
)


def title(words, neutral=None, earlier=()):
    return steered(GENERATOR, [Wish("styled", "The body.", Style(words), str, neutral, earlier)])[0]


def test_a_length_that_is_asked_for_is_met_at_any_cost():
    assert title(2) == "see you"


def test_a_predicted_length_yields_to_the_consensus():
    # Mean ROUGE-1 is .65 against .20, and one word off costs .015.
    assert title(2, "neutral") == "gas report due"


def test_the_likeliest_title_wins_if_it_is_the_authors_habit():
    assert title(2, "neutral", ["See you!"]) == "see you"
    assert title(3, "neutral", ["See you!"]) == "gas report due"
