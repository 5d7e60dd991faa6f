"""How good a titler is on a tracker's latest tickets, and whether its replacements are.

  split PATH FOLDER      earlier.jsonl to train on, and latest.jsonl, the latest tenth
  rouge FOLDER           ROUGE-1 on the latest tenth, against the best number of opening words
  sheet PATH FILE        replacements and originals on shuffled sides; the key goes beside FILE
  spoil PATH             a fifth of 300 tickets get titles such as "Help"; what do they get back?
  tally FILE             after each row's `choice` was set to A, B or = without a look at the key

The rules of the mending were set on the first, fifth and ninth tenth, so `sheet` leaves those out.
"""

import argparse
import json
import random
import sys
from collections import Counter
from dataclasses import asdict, replace
from pathlib import Path

import implicit_summ
from implicit_summ.evaluation.opening import best_length, opening
from implicit_summ.evaluation.rouge import Rouge
from implicit_summ.evaluation.significance import compare
from implicit_summ.text.prose import prose_text

SHOWN, UNSEEN_TENTHS = 100, [2, 3, 4, 6, 7, 8, 10]
PLEAS = ("Help", "Bug", "Urgent", "Problem", "Please help", "Not working", "Issue", "Question")


def by_date(path: Path) -> list[implicit_summ.Message]:
    tickets = (each for each in implicit_summ.read(path) if each.parent_id is None)
    return sorted(tickets, key=lambda each: each.date)


def write(path: Path, records: list[dict]) -> None:
    path.write_text("".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records))


def lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text().split("\n") if line]


def split(path: Path, folder: Path, **_: object) -> None:
    """PATH is JSON Lines, whose rows are copied as they are."""
    rows = sorted((row for row in lines(path) if not row["parent_id"]), key=lambda r: r["date"])
    folder.mkdir(exist_ok=True)
    cut = len(rows) - len(rows) // 10
    write(folder / "earlier.jsonl", rows[:cut])
    write(folder / "latest.jsonl", rows[cut:])


def rouge(folder: Path, model: Path | None, sample: int, **_: object) -> None:
    """Opening gets its best length on the very tickets that are scored."""
    tickets = [each for each in by_date(folder / "latest.jsonl") if each.text and each.title]
    drawn = random.Random(0).sample(tickets, min(sample, len(tickets)))
    texts, titles, scorer = [each.text for each in drawn], [each.title for each in drawn], Rouge()
    length = best_length(texts, titles, scorer)
    outputs = {
        "titler": implicit_summ.load_titler(model).titles(texts, cut=False),
        "opening": [opening(text, length) for text in texts],
    }
    scores = {
        name: [scorer.rouge1(output, [title]) for output, title in zip(found, titles, strict=True)]
        for name, found in outputs.items()
    }
    means = {name: round(sum(found) / len(found), 3) for name, found in scores.items()}
    gap = {key: round(value, 3) for key, value in asdict(compare(*scores.values())).items()}
    print(json.dumps({"tickets": len(drawn), "opening_words": length, **means, "gap": gap}))


def sheet(path: Path, file: Path, model: Path | None, tenths: list[int], **_: object) -> None:
    every, rng = by_date(path), random.Random(0)
    tickets = [each for n, each in enumerate(every) if 10 * n // len(every) + 1 in tenths]
    mended = implicit_summ.mend_titles(tickets, model)
    changed = [place for place, each in enumerate(mended) if each.replaced]
    poor = Counter(each.kept or "replaced" for each in mended if each.score < mended.below)
    print(json.dumps({"tickets": len(tickets), "poor": poor.total(), **poor}, indent=1))
    rows, key = [], {}
    for place in rng.sample(changed, min(SHOWN, len(changed))):
        each, new = mended[place], rng.choice("AB")
        sides = (each.title, each.original) if new == "A" else (each.original, each.title)
        text = " ".join(prose_text(tickets[place].text).split())
        rows.append({"id": each.id, "A": sides[0], "B": sides[1], "text": text, "choice": ""})
        key[each.id] = new
    write(file, rows)
    file.with_suffix(".key").write_text(json.dumps(key))


def spoil(path: Path, model: Path | None, **_: object) -> None:
    """On the ninth tenth. The new titles go to standard error, beside the real ones."""
    every, rng = by_date(path), random.Random(0)
    ninth = every[len(every) * 8 // 10 : len(every) * 9 // 10]
    tickets = rng.sample([each for each in ninth if each.text], 300)
    real, others = tickets[:60], tickets[60:]
    spoilt = [replace(each, title=rng.choice(PLEAS), marked_title="") for each in real]
    mended, scorer = implicit_summ.mend_titles(spoilt + others, model), Rouge()
    pairs = [(new, old) for new, old in zip(mended, real, strict=False) if new.replaced]
    for new, old in zip(mended, real, strict=False):
        print(f"{new.title}\t{new.kept}\t{old.title}", file=sys.stderr)
    rouge1 = scorer.mean_rouge1([new.title for new, _ in pairs], [[old.title] for _, old in pairs])
    changed = sum(each.replaced for each in mended[len(real) :])
    counts = {"spoilt": len(real), "replaced": len(pairs), "others_replaced": changed}
    print(json.dumps({**counts, "rouge1": round(rouge1, 3)}))


def tally(file: Path, **_: object) -> None:
    key, counts = json.loads(file.with_suffix(".key").read_text()), Counter[str]()
    for row in lines(file):
        if row["choice"] not in ("A", "B", "="):
            raise SystemExit(f"{row['id']} has no choice of A, B or =.")
        won = "better" if row["choice"] == key[row["id"]] else "worse"
        counts["same" if row["choice"] == "=" else won] += 1
    print(json.dumps(counts))


def main() -> None:
    steps = {step.__name__: step for step in (split, rouge, sheet, spoil, tally)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=steps)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--model", type=Path, help="default: the titler that needs no training")
    parser.add_argument("--sample", type=int, default=400, help="tickets that `rouge` draws")
    parser.add_argument("--tenths", type=int, nargs="+", default=UNSEEN_TENTHS, help="for `sheet`")
    options = vars(parser.parse_args())
    steps[options.pop("step")](*options.pop("paths"), **options)


if __name__ == "__main__":
    main()
