"""A table as LaTeX that needs only the packages longtable and array."""

import unicodedata

from implicit_summ.report.study_views import View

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


def escape(text: str) -> str:
    """ASCII only, so that any engine reads it. Accents go, and other scripts become code points."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()))
    return "".join(_escaped(letter) for letter in letters if not unicodedata.combining(letter))


def latex_table(view: View) -> str:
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
