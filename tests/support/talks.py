"""Threads written in a line or two."""

from implicit_summ import Message


def talk(*turns, title="Printer", key="m", day=1, **first):
    """Each turn is "author: text", or that with a dict of further fields. One a day, in a chain."""
    messages = []
    for place, turn in enumerate(turns):
        said, more = turn if isinstance(turn, tuple) else (turn, {})
        author, _, text = said.partition(": ")
        fields = {
            "title": "" if place else title,
            "parent_id": f"{key}{place - 1}" if place else None,
            "author": author,
            "date": f"2024-03-{day + place:02}T09:00:00+00:00",
        }
        messages.append(Message(f"{key}{place}", text, **fields | ({} if place else first) | more))
    return messages


def ticket(*turns, **first):
    """Jo is the customer, and everyone else an agent."""

    def with_role(turn):
        said, more = turn if isinstance(turn, tuple) else (turn, {})
        return said, {"role": "customer" if said.startswith("jo:") else "agent"} | more

    return talk(*map(with_role, turns), **first)
