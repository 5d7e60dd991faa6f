"""Of several titles, the one that agrees most with the others (minimum Bayes risk decoding)."""

from collections import Counter
from collections.abc import Sequence


def most_agreed(
    titles: Sequence[str], among: Sequence[int] | None = None, costs: Sequence[float] = ()
) -> str:
    """By mean ROUGE-1, less each title's cost. Give the likeliest first: it wins a tie.

    `among` are the places that may win.
    """
    # Its stemmer takes a second to import.
    from implicit_summ.evaluation.rouge import Rouge

    bags = list(map(Counter, map(Rouge().tokenize, titles)))

    def agreement(place: int) -> float:
        bag = bags[place]
        total = sum((bag & other).total() / max(bag.total() + other.total(), 1) for other in bags)
        return round(2 * total / len(bags) - (costs[place] if costs else 0), 9)

    return titles[max(among or range(len(titles)), key=agreement)]
