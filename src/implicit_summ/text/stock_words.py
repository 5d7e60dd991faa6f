"""English words that could stand in any title, and so tell nothing about its message."""

from collections.abc import Iterable

_FUNCTION_WORDS = """
a about after again all also am an and another any anybody anyone anything are as at be been but by
can cannot could d did didn do does doesn doing don for from get getting go going got had has have
he her here him his how i if in is isn it its just last let ll m me more much my need needed needs
new next no not now of off on one or other our out re really s she should so some somebody someone
something t that the their them there these they this those to too up us ve very want was we were
what when where which who why will with won would yes yet you your
"""
_STOCK_WORDS = """
advice afternoon answer asap ask assistance attached attachment attention back broken bug call case
chat check checking comment concern dear doc document draft enquiry error evening favor favour
feedback file follow following followup fw fwd fyi general good greeting heads hello help hey hi hmm
hola idea immediately important info information inquiry issue item kindly latest look matter
meeting message misc miscellaneous morning news none note null ok okay oops please pls problem query
question quick read regarding regards reminder reply report request respond response see small sorry
status stuff subject support test testing thank thanks thing thought ticket title today tomorrow
trouble untitled update updated urgent various work working wrong yo
"""
_PLURALS = """
comments documents errors files greetings ideas issues items messages notes problems questions
reports requests things thoughts updates
"""
_UNTELLING = frozenset((_FUNCTION_WORDS + _STOCK_WORDS + _PLURALS).split())


def telling_words(words: Iterable[str]) -> list[str]:
    """Those of the lower-case words that say what a message is about."""
    return [word for word in words if word not in _UNTELLING]
