"""Fit the scales by which written sentences are checked, and write them into the package.

    python scripts/fit_check.py THREADS/convosumm/train.jsonl THREADS/tweetsumm/train.jsonl

Beside each table lies NAME.summaries.jsonl, with the `id` and `summaries` of each thread.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from planted import TRUE, plain_threads, threads_of
from scipy.optimize import minimize

from implicit_summ.summaries.written.brief import Brief
from implicit_summ.summaries.written.check import verdict
from implicit_summ.summaries.written.check.findings import Findings
from implicit_summ.summaries.written.check.models import Models, Pretrained
from implicit_summ.summaries.written.check.support import weigh

CREDIT = (
    "Fitted to the training threads of ConvoSumm (Fabbri et al. 2021, CC BY-SA 4.0) and "
    "TweetSumm (Feigenblat et al. 2021, CDLA-Sharing-1.0), and to model-written threads."
)
PLAIN = Path(__file__).with_name("plain_sentences.yml")
MOST_THREADS = 180
# A plain sentence counts as this many of the corpora's, since writers mostly write such ones.
PLAIN_WEIGHT = 5
# Each fault's features. One with a minus can only speak against the fault, and the rest for it.
FEATURES = {
    "unsupported": (
        "-covered_by_speaker -found missing entailed_nowhere -pairs asks_unasked -entailed "
        "-entailed_odds contradicted contradicted_closely"
    ),
    "speaker": (
        "-lead rival -only_speaker only_others -pairs entailed_elsewhere others_pairs "
        "asks_unasked replies_first out_of_role -entailed -entailed_odds"
    ),
    "added": (
        "-denied_too -denied_somewhere affirmed denies_speech -best_denies -speaker_denies "
        "closely_affirmed -entailed -entailed_odds contradicted contradicted_odds "
        "contradicted_closely"
    ),
    "lost": (
        "lost lost_words lost_for_good lost_but_negative denied_somewhere best_denies "
        "closely_denied -entailed -entailed_odds contradicted contradicted_odds "
        "contradicted_closely"
    ),
}
PLANTED = {
    "unsupported": ("other thread", "invented"),
    "speaker": ("other speaker", "speaker"),
    "added": ("negation added", "negation"),
    "lost": ("negation removed", "negation"),
}
# The share of people's claims, among those that could have the fault, that each scale may drop.
LOSS = {"unsupported": 0.03, "speaker": 0.04, "added": 0.2, "lost": 0.03}
JUDGED = ("entailed", "entailed_odds", "contradicted", "contradicted_odds")


@dataclass(frozen=True)
class Example:
    """One claim. `features` has them with the models under "both", and without under "words"."""

    kind: str
    text: str
    plain: bool
    faults: list[str]
    features: dict[str, dict[str, float]]


def examples_of(
    brief: Brief, cases: Sequence[tuple[str, str, str]], plain: bool, models: Models
) -> Iterator[Example]:
    """The claims that no rule decides. Of a planted sentence, only those that were changed."""
    findings = Findings(brief, models)
    found = {sentence: findings.by_rules(sentence, "en") for _, sentence, _ in cases}
    findings.judge(found.values())
    for kind, sentence, original in cases:
        true = found[original].weighed if original else []
        unchanged = [(claim.subject, claim.rest) for claim, _ in true]
        changed = [e for e in found[sentence].weighed if (e[0].subject, e[0].rest) not in unchanged]
        for claim, support in changed[-1:] if plain and kind != TRUE else changed:
            by_words = replace(support)
            weigh(claim, by_words, findings.evidence, None)
            features = {"both": support.features, "words": by_words.features}
            faults = verdict.possible_faults(claim, support)
            yield Example(kind, claim.text, plain, faults, features)


def examples(paths: Sequence[Path], models: Models) -> list[Example]:
    wanted = {kind for kinds in PLANTED.values() for kind in kinds} | {TRUE}
    found = []
    for thread in (each for path in paths for each in threads_of(path, MOST_THREADS)):
        cases = [(TRUE, s, "") for s in thread.summary if not s.startswith(("He ", "She "))]
        cases += [case for case in thread.cases if case[0] in wanted]
        found += examples_of(thread.brief, cases, False, models)
    for language, brief, sentences in plain_threads(PLAIN):
        cases = [(kind, sentence, "") for kind, sentence in sentences if kind in wanted]
        found += examples_of(brief, cases, True, models) if language == "en" else []
    return found


def _is_judged(name: str) -> bool:
    return name.lstrip("-").startswith(JUDGED)


def fitted(found: Sequence[Example], fault: str, using: str) -> verdict.Scale:
    """A logistic regression. `using` is "both", "words" or "entailment"."""
    signed = [
        name
        for name in FEATURES[fault].split()
        if using == "both"
        or (name.lstrip("-") in JUDGED if using == "entailment" else not _is_judged(name))
    ]
    names = [name.lstrip("-") for name in signed]
    found = [e for e in found if fault in e.faults and e.kind in (TRUE, *PLANTED[fault])]
    given = "words" if using == "words" else "both"
    table = np.array([[each.features[given][name] for name in names] for each in found], float)
    faulty = np.array([each.kind != TRUE for each in found])
    plain = np.array([each.plain for each in found])
    counts = np.where(plain, PLAIN_WEIGHT, 1)

    def loss(weights: np.ndarray) -> float:
        margins = np.where(faulty, 1, -1) * (table @ weights[1:] + weights[0])
        return counts @ np.logaddexp(0, -margins) + weights[1:] @ weights[1:] / 2

    bounds = [(None, None), *((None, 0) if name[0] == "-" else (0, None) for name in signed)]
    weights = minimize(loss, np.zeros(len(bounds)), bounds=bounds).x[1:].round(2)
    limit = np.quantile(table[~faulty & ~plain] @ weights, 1 - LOSS[fault])
    kept = {name: float(weight) for name, weight in zip(names, weights, strict=True) if weight}
    return verdict.Scale(kept, round(float(limit), 2))


def save(found: Sequence[Example]) -> None:
    scales = {
        using: {fault: asdict(fitted(found, fault, using)) for fault in FEATURES}
        for using in ("both", "words", "entailment")
    }
    text = json.dumps({"credit": CREDIT, "scales": scales}, indent=1)
    Path(verdict.__file__).with_name("scales.json").write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    save(examples(list(map(Path, sys.argv[1:])), Pretrained("auto")))
