"""Which messages belong together."""

from collections import defaultdict
from collections.abc import Sequence

import networkx as nx
import pandas as pd

from implicit_summ.core.message import Message
from implicit_summ.text.dates import moment_of


def reply_graph(messages: pd.DataFrame) -> "nx.DiGraph[str]":
    """An edge from each message to its parent and to its other known ancestors.

    A message that is only named is a node too, so it still joins the replies that name it.
    """
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(messages["id"])
    links = zip(messages["id"], messages["parent_id"], messages["ancestor_ids"], strict=True)
    for message, parent, ancestors in links:
        graph.add_edges_from((message, other) for other in (parent, *ancestors) if pd.notna(other))
    return graph


def thread_ids(messages: pd.DataFrame) -> list[str]:
    """Each message's thread, named by the smallest id in it. A cycle is one thread."""
    threads: dict[str, str] = {}
    for members in nx.weakly_connected_components(reply_graph(messages)):
        threads |= dict.fromkeys(members, min(members))
    return [threads[message] for message in messages["id"]]


def conversations(messages: Sequence[Message]) -> list[list[Message]]:
    """The threads in the order of their first appearance, each in the order it was written.

    A thread with a date missing keeps the input's order. A reply never comes before its parent.
    """
    joined: nx.utils.UnionFind[str] = nx.utils.UnionFind()
    once: dict[tuple[str, str], Message] = {}
    for message in messages:
        joined.union(message.id, *filter(None, [message.parent_id]), *message.ancestor_ids)
        # Exports that overlap hold a message twice.
        once.setdefault((message.id, message.text), message)
    threads = defaultdict[str, list[Message]](list)
    for message in once.values():
        threads[joined[message.id]].append(message)
    return [_parents_first(_by_date(thread)) for thread in threads.values()]


def _by_date(thread: list[Message]) -> list[Message]:
    moments = (moment_of(message.date or "") for message in thread)
    dated = sorted((moment, place) for place, moment in enumerate(moments) if moment)
    return [thread[place] for _, place in dated] if len(dated) == len(thread) else thread


def _parents_first(thread: list[Message]) -> list[Message]:
    places: dict[str | None, int] = {message.id: place for place, message in enumerate(thread)}
    waiting, ordered = set(range(len(thread))), list[Message]()
    for start in range(len(thread)):
        chain, place = [], start
        while place in waiting:
            waiting.remove(place)
            chain.append(thread[place])
            place = places.get(thread[place].parent_id, -1)
        ordered += reversed(chain)
    return ordered


def parent_values(messages: pd.DataFrame, column: str) -> "pd.Series[str]":
    """For each message, this column of its parent; missing when the parent is."""
    by_id = messages[["id", column]].drop_duplicates("id").set_index("id")[column]
    parents = messages["parent_id"].where(messages["parent_id"] != messages["id"])
    return by_id.reindex(parents).set_axis(messages.index)
