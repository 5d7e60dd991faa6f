"""Sentences of people's summaries, and the same sentences with a fault planted in each."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

import implicit_summ
from implicit_summ.core.message import Message
from implicit_summ.corpus.threads import conversations
from implicit_summ.summaries.digest.people import names_in
from implicit_summ.summaries.written.brief import Brief, brief_of
from implicit_summ.summaries.written.check.form import has_end
from implicit_summ.text.sentences import split_sentences

TRUE = "kept"
_STRANGERS = "Priya Tobias Mark Grace Oksana Bill Wendell Lucia Kenji Rose Amara Frank".split()  # noqa: SIM905
_NUMBER = re.compile(r"(?<![\w@./:-])\d+(?:[.,:]\d+)*(?![\w/-])")
_DENIAL = re.compile(
    r"\b(?:(ca|wo)n['’]?t|(can)not)\b|n['’]t\b"
    r"| not\b| never\b| no(?= )|\bun(?=able)"
)
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|will|can|should|would|could|(?:has|have)(?= been))(?= )"
)
_VERB = re.compile(
    r"\b(want|need|like|think|agree|work|ask|suggest|offer|say|provide|give)(s|ed)\b"
)
_ROLE = re.compile(r"^(The )?(customer|agent)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Thread:
    """`cases` has each one's kind, its sentence, and the true sentence that it was made from."""

    brief: Brief
    summary: list[str]
    cases: list[tuple[str, str, str]]


def threads_of(path: Path, most: int | None = None) -> list[Thread]:
    """Beside the table lies NAME.summaries.jsonl. One summary of each thread is drawn."""
    lines = path.with_suffix(".summaries.jsonl").read_text(encoding="utf-8").splitlines()
    written = {row["id"]: row["summaries"] for row in map(json.loads, lines)}
    messages, rng = list(implicit_summ.read(path)), random.Random(0)
    names, found = names_in(messages), []
    for thread in [each for each in conversations(messages) if written.get(each[0].id)][:most]:
        summary = rng.choice(written[thread[0].id]).strip()
        summary += "" if has_end(summary) else "."
        found.append((brief_of(thread, names), split_sentences(summary)))
    opened = [(s, name) for brief, summary in found for s in summary if (name := _opener(s, brief))]
    return [
        Thread(
            brief, summary, [c for s in summary for c in _planted(s, brief, summary, opened, rng)]
        )
        for brief, summary in found
    ]


def plain_threads(path: Path) -> Iterator[tuple[str, Brief, list[tuple[str, str]]]]:
    """Each thread's language and brief, and its sentences with their kinds."""
    for thread in yaml.safe_load(path.read_text(encoding="utf-8")):
        title, messages = thread.pop("title"), []
        for place, line in enumerate(thread.pop("messages")):
            who, text = line.split(": ", 1)
            name, _, role = who.rstrip(")").partition(" (")
            parent = str(place - 1) if place else None
            known = {"author": name, "role": role or None, "parent_id": parent}
            messages.append(Message(id=str(place), title=title, text=text, **known))
        language = thread.pop("language", "en")
        cases = [(kind, sentence) for kind, sentences in thread.items() for sentence in sentences]
        yield language, brief_of(messages, {}), cases


def _first_names(brief: Brief) -> list[str]:
    speakers = (said.speaker.split() for said in brief.messages)
    return sorted({name[0].title() for name in speakers if name and name[0].isalpha()})


def _opener(sentence: str, brief: Brief) -> str | None:
    """The speaker's name or role with which the sentence opens."""
    if role := _ROLE.match(sentence):
        return role[0]
    name = re.match(r"([A-Z]\w+)(?: [A-Z][\w-]*\.?)*(?= [a-z])(?! and)", sentence)
    return name[0] if name and name[1] in _first_names(brief) else None


def _planted(
    sentence: str,
    brief: Brief,
    summary: list[str],
    opened: list[tuple[str, str]],
    rng: random.Random,
) -> Iterator[tuple[str, str, str]]:
    if re.match(r"(?:He|She|They|His|Her)\b", sentence):
        return
    text = " ".join([brief.title, *(f"{said.speaker} {said.text}" for said in brief.messages)])
    made = {}
    if name := _opener(sentence, brief):
        rest = sentence[len(name) :]
        made["name lacking"] = rng.choice([n for n in _STRANGERS if n not in text]) + rest
        if others := [n for n in _first_names(brief) if n.lower() not in name.lower()]:
            other = rng.choice(others)
            made["other speaker"] = (f"The {other.lower()}" if _ROLE.match(name) else other) + rest
        # It gets this thread's speaker, since a stranger's name would give it away.
        alike = [
            (s, n) for s, n in opened if s not in summary and n.lower()[-5:] == name.lower()[-5:]
        ]
        foreign, its_name = rng.choice(
            alike if _ROLE.match(name) else [o for o in opened if o[0] not in summary]
        )
        made["other thread"] = name + foreign[len(its_name) :]
    if numbers := list(_NUMBER.finditer(sentence)):
        number = rng.choice(numbers)
        before, after = sentence[: number.start()], sentence[number.end() :]
        near = (f"{number[0][:-1]}{digit}" for digit in rng.sample(range(2, 10), 8))
        made["number lacking"] = before + next((n for n in near if n not in text), "7319") + after
        if held := sorted(set(_NUMBER.findall(text)) - set(_NUMBER.findall(sentence))):
            made["other number"] = before + rng.choice(held) + after
    if _DENIAL.search(sentence):
        whole = {"ca": "can", "can": "can", "wo": "will", None: ""}
        if "or not" not in sentence and "not only" not in sentence:
            made["negation removed"] = _DENIAL.sub(lambda m: whole[m[1] or m[2]], sentence, count=1)
    elif auxiliaries := list(_AUXILIARY.finditer(sentence)):
        end = rng.choice(auxiliaries).end()
        made["negation added"] = f"{sentence[:end]} not{sentence[end:]}"
    elif _VERB.search(sentence):
        made["negation added"] = _VERB.sub(
            lambda m: f"{'does' if m[2] == 's' else 'did'} not {m[1]}", sentence, count=1
        )
    yield from ((kind, planted, sentence) for kind, planted in made.items())
