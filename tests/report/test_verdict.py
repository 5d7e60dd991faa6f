import pandas as pd
import pytest

from implicit_summ.evaluation.results import difference_table, example_scores
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.report.verdict import verdict


def told(ours, opening, pairs=5000, preset="default"):
    ids = list(map(str, range(len(ours))))
    test = pd.DataFrame({"id": ids, "title": "lift", "annotations": [()] * len(ids)})
    examples = example_scores(test, {"titler": ours, "opening_words": opening}, Rouge())
    gaps = difference_table(examples, "titler", Rouge(), "test")
    return verdict(examples, gaps, pairs, {"preset": preset})


def test_a_better_titler_gets_its_figures_and_no_advice():
    assert told(["lift"] * 10, ["lift is out"] * 10) == (
        "On 10 of your messages that it did not train on, this titler is better than taking their "
        "opening words (ROUGE-1 1.000 against 0.500, a difference of +0.500 with a 95% interval "
        "from +0.500 to +0.500)."
    )


@pytest.mark.parametrize(
    ("ours", "options", "how", "mend"),
    [
        (["door"] * 12, {"pairs": 160}, "worse than", "in place of 160."),
        (["door"] * 12, {"preset": "quick"}, "worse than", "--preset default."),
        (["door"] * 12, {}, "worse than", "--minutes"),
        (["lift", "lift", "door"] * 4, {}, "not clearly better than", "test on more messages"),
    ],
)
def test_any_other_gets_what_to_try(ours, options, how, mend):
    sentence = told(ours, ["lift is out"] * 12, **options)
    assert how in sentence and mend in sentence and "no --model" in sentence


def test_two_messages_are_too_few_to_tell():
    assert told(["lift"] * 2, ["lift is out"] * 2, pairs=18) == (
        "This titler was tested on only 2 of your messages, which is too few to tell whether it is "
        "better than taking their opening words (ROUGE-1 1.000 against 0.500), so train on a few "
        "thousand titled messages in place of 18."
    )
