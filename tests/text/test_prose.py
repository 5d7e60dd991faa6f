from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.prose import code_spans, error_spans, prose_spans, prose_text
from implicit_summ.text.sentences import sentence_spans

NOT_PROSE = {
    "fenced": "```\nthese are only words\n```",
    "javascript": (
        "var shed = open({\n  title: 'The door of the shed',\n"
        "  width: 3\n});\n\n// shut it again\nshed.close();"
    ),
    "python": "def area(side):\n    # the shed is square\n    return side * side",
    "java trace": (
        "java.lang.IllegalStateException: the door is open\n"
        "\tat shed.Door.shut(Door.java:12)\n\t... 3 more"
    ),
    "python trace": (
        "Traceback (most recent call last):\n"
        '  File "<stdin>", line 1, in <module>\n    shut the door\nKeyError: 3'
    ),
    "log": "[INFO] : Opening the door of the shed\n2024-03-04 09:15:00,120 WARN it is stuck",
    "coloured log": "\x1b[31m[ERROR]\x1b[39m the door of the shed is stuck",
    "r session": (
        '> x <- c(1,\n+   2)\n> x\n[1] 1 2\n> log("a")\n'
        'Error in log("a") :\nnon-numeric argument to mathematical function'
    ),
    "shell": "$ ls -l /srv/shed\ntotal 0\n-rw-r--r-- 1 ann ann 0 door",
    "patch": (
        "--- a/notes.txt\n+++ b/notes.txt\n@@ -1,2 +1,2 @@\n"
        " The shed is by the gate.\n-It is painted in red.\n+It is painted in blue."
    ),
    "figures": "North   12.5   13.0\nSouth   11.0    9.5",
    "versions": "SDK: 3.1.0.GA\nMac OS X 10.8.4\nDevice: Nexus 5",
    "link": "https://example.com/a?b=c",
    "labelled link": "Pull request: https://example.com/pull/3",
    "xml": '<door colour="red">\n  <lock/>\n</door>',
    "json": '{\n  "note": "the door of the shed is stuck",\n  "open": true\n}',
    "c": "#include <math.h>\nstatic int area(int side, int other, int more) {\n  return 1;\n}",
    "shell output": "$ echo $TZ\nUS/Eastern",
    "sql": "SELECT name FROM sheds WHERE open = 1;",
}
AROUND = [
    ("This is what I tried today.", "What am I doing wrong?"),
    ("Esto es lo que probé ayer.", "¿Qué estoy haciendo mal?"),
    ("这是我今天试过的方法。", "请问哪里出错了？"),
    ("Вот что я пробовал сегодня.", "Что я делаю не так?"),
]


def parts(text, spans):
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize("kind", NOT_PROSE)
def test_code_is_marked_and_the_sentences_around_it_are_not(kind):
    for before, after in AROUND:
        for gap in ("\n", "\n\n"):
            text = gap.join([before, NOT_PROSE[kind], after])
            assert parts(text, code_spans(text)) == [NOT_PROSE[kind]]
            assert parts(text, prose_spans(text)) == [before, after]


@pytest.mark.parametrize(
    "text",
    [
        "Calling shed.open() twice sets door_state = 3, which is wrong.",
        "It throws a TypeError when the list is empty",
        (
            "Hi Bob,\n\nWe meet at 10:30 (room 4); bring:\n"
            "- 2 tents\n- 1.5 kg of rice\n- 2.5 kg of oats\n\nAnn"
        ),
        "Ann Lee\nTel: 713.555.0100\nFax: 713.555.0101",
        "INFO: I live next to the shed.",
        "If anything is unclear, please\ncontact me. --Sally\n\n09/13/2000 01:38 PM",
        "Fixed in 2.1\nTested with 2.2",
        "The price rose from $3.50 to $4.25, or 21%.\nOn 04.03.2024\nOn 05.03.2024",
        "The form is at https://example.com/form if you need it.",
        "Warning: the lift is out of order.\nError in the invoice: the total is wrong.",
        "> Is the shed open on Sundays?\nYes, it is.",
        "我在调用 shed.open(door) 的时候出错了，版本是 3.1.0",
        "Is anyone at the shed?\n```\nThis fence is never closed.",
        "at 10:30\nfrom Ann\nimport duties apply",
    ],
)
def test_ordinary_writing_is_all_prose(text):
    assert code_spans(text) == []
    assert prose_spans(text) == sentence_spans(text)
    assert prose_text(text) == text


def test_an_expression_is_code_unless_a_sentence_wraps_around_it():
    alone = "I would write this:\n\nx |> (_ + 1) + mean(_)\n\nIs that legal?"
    assert parts(alone, code_spans(alone)) == ["x |> (_ + 1) + mean(_)"]
    assert code_spans("I would rather write it as\nx |> (_ + 1) + mean(_)\nif that is legal.") == []


def test_a_log_pasted_into_a_sentence_is_marked_from_its_start():
    text = "The build then ends with this: [ERROR] : no such door"
    assert parts(text, code_spans(text)) == ["[ERROR] : no such door"]


@pytest.mark.parametrize(
    ("code", "errors"),
    [
        ("TypeError: x is undefined\n    at open (a.js:1:2)", ["TypeError: x is undefined"]),
        ("[INFO] : up\n[ERROR] : TypeError: no x\n[ERROR] : TypeError: no x", ["TypeError: no x"]),
        ("2024-03-04 09:15:00.120 ERROR disk is full", ["disk is full"]),
        ("[ERROR] : Pump: (main) [1,20] No valve found\n[ERROR] : }", ["No valve found"]),
        ("> f(1)\nError in f(1) :\n  no such door", ["Error in f(1) :\n  no such door"]),
        ("```\nlog('Error: ' + e);\nthrow new TypeError('a');\n```", []),
    ],
)
def test_an_errors_own_line_is_found_once(code, errors):
    text = f"An Error: this one is only prose.\n\n{code}"
    assert parts(text, error_spans(text)) == errors


def test_prose_text_is_the_prose_and_the_error_in_order():
    text = "It dies.\n```\nopen();\nTypeError: x is undefined\n  at a.js:1\n```\nAny idea?"
    assert prose_text(text) == "It dies.\n\nTypeError: x is undefined\n\nAny idea?"


def test_a_text_that_is_all_code_has_no_prose():
    assert prose_spans(NOT_PROSE["javascript"]) == []
    assert prose_text(NOT_PROSE["javascript"]) == ""


LINES = [line for code in NOT_PROSE.values() for line in code.split("\n")] + ["", "It is late."]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=20)), st.sampled_from(["\n", "\r\n"]))
def test_every_letter_is_in_code_or_in_prose_and_errors_lie_in_code(lines, ending):
    text = ending.join(lines)
    code = code_spans(text)
    spans = sorted(code + prose_spans(text))
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert sum(map(str.isalnum, "".join(parts(text, spans)))) == sum(map(str.isalnum, text))
    assert all(any(a <= start < end <= b for a, b in code) for start, end in error_spans(text))


@pytest.mark.parametrize(
    ("below", "is_output"),
    [
        ("Wilcoxon signed rank test with continuity correction", True),
        ("Loading the methods for class matrix\n> y <- f(x)", True),
        ("which is not what the manual says", False),
        ("Der zweite Aufruf bricht immer ab.", False),
        ("\nWilcoxon signed rank test with continuity correction", False),
    ],
)
def test_words_right_below_a_prompt_are_output_unless_they_are_spoken(below, is_output):
    text = f"See this.\n\n> x <- test(a, b)\n{below}"
    assert prose_text(text) == "See this." + ("" if is_output else f"\n\n{below.strip()}")
