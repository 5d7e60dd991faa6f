import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.fences import fenced, fenced_spans
from implicit_summ.text.markup import markup_of, to_text
from implicit_summ.text.quotes import split_body

MARKUPS = ["html", "markdown", "jira", "bbcode", "slack"]
CODE = "if (a < b) {\n\n    *p = x[i] & _y_;\n}"
CODE_BLOCKS = {
    "html": "<p>Run:</p><pre><code>"
    + CODE.replace("&", "&amp;").replace("<", "&lt;")
    + "</code></pre>",
    "markdown": f"Run:\n```c\n{CODE}\n```",
    "jira": f"Run: {{code:c|title=a.c}}\n{CODE}\n{{code}}",
    "bbcode": f"Run:[CODE=c]{CODE}[/CODE]",
    "slack": "Run: ```" + CODE.replace("&", "&amp;").replace("<", "&lt;") + "```",
}
QUOTES = {
    "html": "<blockquote>When?</blockquote>On Friday.",
    "markdown": "> When?\nOn Friday.",
    "jira": "{quote}When?{quote}On Friday.",
    "bbcode": '[quote="Ann, the clerk"]When?[/quote]On Friday.',
    "slack": "&gt; When?\n\nOn Friday.",
}


@pytest.mark.parametrize("markup", MARKUPS)
def test_code_comes_out_whole_between_fences(markup):
    assert to_text(CODE_BLOCKS[markup], markup) == f"Run:\n\n```\n{CODE}\n```"


@pytest.mark.parametrize("markup", MARKUPS)
def test_a_quote_is_marked_so_that_it_is_cut(markup):
    text = to_text(QUOTES[markup], markup)
    assert text == "> When?\n\nOn Friday."
    assert split_body(text).quoted == "When?"


@pytest.mark.parametrize(
    ("markup", "body", "text"),
    [
        (
            "jira",
            "h2. Steps\n# Open *it*\n## Wait\n# Shut\n* _Note_",
            "Steps\n\n1. Open it\n1. Wait\n2. Shut\n- Note",
        ),
        ("jira", "See [the page|https://a.example/x] and [^log.txt]", "See the page and log.txt"),
        ("jira", "[~ann]thanks [~accountid:71:bb-22]", "@ann thanks"),
        ("jira", "Look !a b.png|width=5!{color:#f00}now{color}!", "Look now!"),
        ("jira", "Call {{a_b_c()}} for 2*3*4 [INFO]", "Call a_b_c() for 2*3*4 [INFO]"),
        ("jira", "||Name||Size||\n|a|1|", "Name\tSize\na\t1"),
        ("jira", "{panel:title=Cause|bgColor=#fff}A typo{panel}", "Cause\n\nA typo"),
        ("jira", "{html}<div><p>One\ntwo &amp; three</p></div>{html}", "One two & three"),
        ("jira", "bq. Why?\nBecause.", "> Why?\nBecause."),
        ("jira", "{quote}Never closed, {code}nor this", "Never closed, nor this"),
        ("jira", "{noformat}{code}x{code}{noformat}", "```\n{code}x{code}\n```"),
        (
            "markdown",
            "<!-- Fill\n\nthis in -->\n### Bug\nIt **dies**.\n\n_No response_",
            "Bug\n\nIt dies.",
        ),
        (
            "markdown",
            "Gives `a` or Result<String><br>from [the docs](https://a.example)",
            "Gives a or Result<String>\nfrom the docs",
        ),
        (
            "markdown",
            'See ![shot](https://a.example/s.png)<img src="s.png">\n\n3. a\n4. b',
            "See\n\n3. a\n4. b",
        ),
        (
            "markdown",
            "**In** __init__, 2*3*4 and a<b and c>d",
            "In __init__, 2*3*4 and a<b and c>d",
        ),
        ("markdown", "<details><summary>Log</summary>\n\none\ntwo\n</details>", "Log\n\none\ntwo"),
        ("markdown", "**Run**\n\n    x = f(1)", "Run\n\n```\nx = f(1)\n```"),
        (
            "markdown",
            "**So**\n\n    I only meant to indent this.",
            "So\n\nI only meant to indent this.",
        ),
        (
            "markdown",
            '[quote="ida, post:1, topic:7"]\nWhen?\n[/quote]\n\n**Soon**',
            "> When?\n\nSoon",
        ),
        ("markdown", "**Note** that <!-- opens a comment", "Note that <!-- opens a comment"),
        ("markdown", "Open tray 2.&nbsp;Retry.", "Open tray 2. Retry."),
        (
            "bbcode",
            "[b]Set[/b] x[k] at [url=http://a.example]home[/url][img]u[/img]",
            "Set x[k] at home",
        ),
        ("bbcode", "[list=1][*]a\n[*]b[/list]", "1. a\n2. b"),
        ("bbcode", "[quote]a[quote]b[/quote][/quote]c", "> a\n\n> > b\n\nc"),
        ("bbcode", "[b:1x2y]Hi[/b:1x2y] x[i]", "Hi x[i]"),
        (
            "slack",
            "*Hi* <@U1|ann>, see <#C1|ops> &amp; <https://a.example|this><@U2>",
            "Hi @ann, see #ops & this",
        ),
        (
            "slack",
            "<!here> `a_b` &amp;lt; <https://a.example/_x_>\n• one",
            "@here a_b &lt; https://a.example/_x_\n- one",
        ),
        ("html", "<p>Hi</p><ol start=3><li>a<li>b</ol>", "Hi\n\n3. a\n4. b"),
        ("html", "<p>A Result<String> for <a@b.example></p>", "A Result<String> for <a@b.example>"),
        ("markdown", "**See** [it][1]\n\n[ERROR]: failed\n\n[1]: /a", "See it\n\n[ERROR]: failed"),
        ("html", "Hi,<br>all well?", "Hi,\nall well?"),
    ],
)
def test_a_body_reads_the_same_whether_or_not_its_markup_is_named(markup, body, text):
    assert to_text(body, markup) == text
    assert markup_of(body) == markup
    assert to_text(body.replace("\n", "\r\n")) == text


@pytest.mark.parametrize(
    "body",
    [
        "Using <b>bold</b> inside <select> fails when a<b and c>d.\nSecond line.",
        "The <br> tag is ignored",
        "<p> is not closed by </div>",
        'It gives Result<String> in File "<stdin>", line 1',
        "Write to Ann <ann@example.com> or see <https://a.example>.",
        'This is not shown:\n\n<div id="holder"></div>\n\nWhy?',
        "Dear Bob,\r\n\r\n* it is **very** late\r\n* use `make`\r\n\r\n-- \r\n*Ann Lee*",
        "> When?\n\n    On Friday, at 5 * 3.\n\n# of guests: 4",
        "Set x[i] and y[b], then ${code} or {name}!",
        "Hello {{ name }}, that is great! See logo.png soon!",
    ],
)
def test_plain_text_comes_back_unchanged(body):
    assert to_text(body) == body


def test_what_the_source_calls_plain_is_not_converted():
    assert to_text("<p>**a**</p>", "plain") == "<p>**a**</p>"


def test_a_quote_of_any_depth_keeps_its_words():
    assert to_text(">" * 500 + " deep", "markdown") == "> " * 10 + "deep"


def test_a_fence_within_code_does_not_end_it():
    block = fenced("```\na\n```")
    assert fenced_spans(f"{block}\nafter") == [(0, len(block))]


WORDS = st.lists(st.sampled_from(["tent", "żółw", "帐篷", "Stove"]), min_size=1, max_size=5)
SIGNS = st.sampled_from(
    [
        "*",
        "_",
        "`",
        "```",
        "\n",
        "\n\n",
        "> ",
        "# ",
        "|",
        "{quote}",
        "{code}",
        "{{",
        "}}",
        "[b]",
        "[/b]",
        "[quote]",
        "[/quote]",
        "[code]",
        "[/code]",
        "<b>",
        "</b>",
        "<br>",
        "&",
        "[",
        "]",
    ]
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(SIGNS, WORDS), max_size=8), st.sampled_from([None, *MARKUPS]))
def test_stray_signs_lose_no_word(pieces, markup):
    # What follows a fence on its line names a language, so words start below it.
    body = "".join(
        f"{sign}{chr(10) * (sign == '```')} {' '.join(words)} " for sign, words in pieces
    )
    text = to_text(body, markup)
    assert all(text.count(word) == body.count(word) for _, words in pieces for word in words)
