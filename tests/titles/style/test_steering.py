from types import SimpleNamespace

from implicit_summ.titles.style.properties import Style
from implicit_summ.titles.style.steering import Draft, steered

BEAMS = {
    "styled": ["see you", "gas report due", "daily gas report now"],
    "neutral": ["gas report due", "report due today"],
}
OPENINGS = ["gas", "today the daily gas report is due"]


def candidates(sources, beams, shortest=None, openings=None):
    return [BEAMS[source] + (OPENINGS if openings else []) for source in sources]


GENERATOR = SimpleNamespace(parameters=SimpleNamespace(beams=6), candidates=candidates)


def title(words, neutral=None, source="styled", refused=()):
    def finish(outputs):
        return [output for output in outputs if output not in refused]

    return steered(GENERATOR, [Draft(source, "The body.", Style(words), finish, neutral)])[0]


def test_a_length_that_is_asked_for_is_met_at_any_cost():
    assert title(2) == "see you"


def test_other_openings_are_tried_only_if_an_asked_length_is_missed_by_two():
    assert title(7) == "today the daily gas report is due"
    assert title(1) == "see you"
    assert title(7, "neutral") == "daily gas report now"


def test_a_title_that_is_too_long_is_replaced_and_not_cut():
    assert title(1, source="neutral") == "gas"


def test_a_predicted_length_yields_to_the_consensus():
    # Mean ROUGE-1 is .65 against .20, and one word off costs .015.
    assert title(2, "neutral") == "gas report due"


def test_a_refused_title_gives_way_to_the_next_then_to_other_openings_then_to_none():
    assert title(2, refused=["see you"]) == "gas report due"
    assert title(2, refused=BEAMS["styled"]) == "gas"
    assert title(2, refused=BEAMS["styled"] + OPENINGS) is None
