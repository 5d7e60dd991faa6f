"""Of a generator's finished titles, those nearest to the style that was asked for."""

from collections.abc import Sequence

from implicit_summ.text.words import words
from implicit_summ.titles.style.properties import Style, style_of_words

# Titles this near to the best in position and abstractedness count as equally good.
_SLACK = 0.1


def nearest(titles: Sequence[str], body: str, asked: Style) -> list[int]:
    """Their places in `titles`. Length comes first."""
    own = words(body)
    styles = {place: style_of_words(words(title), own) for place, title in enumerate(titles)}
    places = [place for place, style in styles.items() if style.words] or list(styles)
    for names, slack in ((["words"], 0), (["position", "abstractedness"], _SLACK)):
        gaps = {place: sum(_gap(styles[place], asked, name) for name in names) for place in places}
        places = [place for place in places if gaps[place] <= min(gaps.values()) + slack]
    return places


def _gap(got: Style, asked: Style, name: str) -> float:
    wanted, value = getattr(asked, name), getattr(got, name)
    return 0 if wanted is None else 1 if value is None else abs(value - wanted)
