"""The study pipeline's report, and its tables as files."""

import unicodedata
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from implicit_summ.report.figures import BLUE, GREY, RED, image, svg
from implicit_summ.report.page import FEW_TEST_EXAMPLES, fill
from implicit_summ.report.study_views import Row, View, group_of, order_of, rows_of, views
from implicit_summ.research.study.claims import RULE

_ESCAPES = {
    **{character: "\\" + character for character in "&%$#_{}"},
    # Straight after a row's end, these two would be read as its options.
    **{character: f"{{{character}}}" for character in "[*"},
    **{character: f"${character}$" for character in "<>|"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "±": r"$\pm$",
    "−": "$-$",
    "†": r"$\dagger$",
}
# The share of the line that a table's columns of words take, all together.
_WORDS_WIDTH = {"claims": 0.62, "other": 0.22}
_USUAL_WIDTH = 0.16


def study_files(tables: dict[str, pd.DataFrame]) -> dict[str, str]:
    """Each file's name and text. A CSV file has more columns than the page does."""
    csv = {
        f"{name}.csv": table.to_csv(index=False, float_format="%.6g")
        for name, table in tables.items()
    }
    return csv | {f"{view.name}.tex": latex_table(view) for view in views(tables)}


def study_report(tables: dict[str, pd.DataFrame], parameters: dict[str, Any]) -> str:
    rows = [row for table in tables.values() if "rouge1" in table for row in rows_of(table)]
    finished = {row["arm"]: row for row in rows if row["seeds"]}
    compared: dict[str, list[Row]] = {}
    for row in finished.values():
        if "rouge1_gap" in row:
            compared.setdefault(group_of(row), []).append(row | _their_gap(row, finished))
    scored = ("corpus", "examples", "split", "references")
    cells = tables["cells"]
    return fill(
        "study",
        statuses=cells["status"].value_counts().to_dict(),
        verdicts=tables["claims"]["verdict"].value_counts().to_dict(),
        scored=list(
            dict.fromkeys(tuple(row[name] for name in scored) for row in finished.values())
        ),
        few_tested=any(row["examples"] < FEW_TEST_EXAMPLES for row in finished.values()),
        mixed=[arm for arm, row in finished.items() if _mixes_precisions(row, finished)],
        rule=RULE,
        views=views(tables),
        plots={group: _differences(group, rows) for group, rows in compared.items()},
        cells=rows_of(cells),
        parameters=parameters,
    )


def _their_gap(row: Row, finished: dict[str, Row]) -> Row:
    control = finished[row["against"]]
    if "rouge1_thesis" in row and "rouge1_thesis" in control:
        return {"gap_thesis": row["rouge1_thesis"] - control["rouge1_thesis"]}
    return {}


def _mixes_precisions(row: Row, finished: dict[str, Row]) -> bool:
    control = finished.get(row.get("against", ""), row)
    return "+" in row["precision"] or row["precision"] != control["precision"]


def _differences(group: str, rows: list[Row]) -> str:
    """Each arm's distance from its control, with the thesis's where it has one."""
    axes = Figure(figsize=(6.4, 1.5 + 0.27 * len(rows)), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.axvline(0, color=GREY, linewidth=1)
    table = pd.DataFrame(rows)
    places = table.index
    axes.hlines(places, table["rouge1_low"], table["rouge1_high"], color=BLUE)
    axes.scatter(table["rouge1_gap"], places, c=BLUE, zorder=3)
    if "gap_thesis" in table:
        axes.scatter(table["gap_thesis"], places, c=RED, marker="x", zorder=3)
    several = len({row.get("segments") for row in rows}) > 1
    names = [
        order_of(row)
        + (f", K = {row['segments']}" if several and "segments" in row else "")
        + ("" if row["over_seeds"] else "*")
        for row in rows
    ]
    # A label is the user's text, in which a dollar sign starts no formula.
    axes.set_yticks(places, names, parse_math=False)
    axes.set_title(group, parse_math=False)
    axes.set(xlabel="ROUGE-1 minus the control's", ylim=(len(rows) - 0.4, -0.6))
    axes.locator_params(axis="x", nbins=4)
    return image(svg(axes))


def escape(text: str) -> str:
    """ASCII only, so that any engine reads it. Accents go, and other scripts become code points."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()))
    return "".join(_escaped(letter) for letter in letters if not unicodedata.combining(letter))


def latex_table(view: View) -> str:
    """It needs only the packages longtable and array."""
    wrapped = sum(not column.numeric for column in view.columns)
    width = _WORDS_WIDTH.get(view.name, _USUAL_WIDTH) / wrapped
    words = rf">{{\raggedright\arraybackslash}}p{{{width:.2f}\linewidth}}"
    layout = "".join("r" if column.numeric else words for column in view.columns)
    lines = [
        r"% Needs \usepackage{longtable,array}. The widest tables need a landscape page.",
        r"\begingroup\scriptsize\setlength{\tabcolsep}{3pt}",
        rf"\begin{{longtable}}{{{layout}}}",
        rf"\caption{{{escape(f'{view.title}. {view.note}')}}}\\",
        r"\hline",
        _line([column.head for column in view.columns]),
        r"\hline",
    ]
    for heading, rows in view.groups.items():
        if heading:
            bold = rf"\textbf{{{escape(heading)}}}"
            lines.append(rf"\multicolumn{{{len(view.columns)}}}{{l}}{{{bold}}} \\")
        lines += [*(_line(texts) for texts, _ in rows), r"\hline"]
    return "\n".join([*lines, r"\end{longtable}", r"\endgroup", ""])


def _line(texts: list[str]) -> str:
    return " & ".join(map(escape, texts)) + r" \\"


def _escaped(letter: str) -> str:
    if letter in _ESCAPES:
        return _ESCAPES[letter]
    return letter if letter.isascii() and letter.isprintable() else f"(U+{ord(letter):04X})"
