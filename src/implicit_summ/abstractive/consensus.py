"""Of several titles, the one that agrees most with the others (minimum Bayes risk decoding)."""

from collections import Counter
from collections.abc import Sequence

from implicit_summ.evaluation.rouge import Rouge

_ROUGE = Rouge()


def most_agreed(titles: Sequence[str], among: Sequence[int] | None = None) -> str:
    """By mean ROUGE-1. Give the likeliest first: it wins a tie. `among` are the places that may."""
    bags = [Counter(_ROUGE.tokenize(title)) for title in titles]

    def agreement(own: Counter[str]) -> float:
        total = sum((own & other).total() / max(own.total() + other.total(), 1) for other in bags)
        return round(total, 9)

    return titles[max(among or range(len(titles)), key=lambda place: agreement(bags[place]))]
