from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.html import html_to_text, looks_like_html
from implicit_summ.text.quotes import own_words

WROTE = "On Mon, May 7, 2018 at 9:14 AM Ann &lt;ann@example.com&gt; wrote:"
FIELDS = "<b>From:</b> Ann<br><b>Sent:</b> 7 May 2018 09:14<br><b>Subject:</b> Valves"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<p>One\n two</p><p>Three<br>four &amp; é</p>", "One two\n\nThree\nfour & é"),
        ("<head><title>T</title><style>p{}</style></head><script>x</script>Hi", "Hi"),
        ("<ul><li>tent<li>stove</ul>", "- tent\n- stove"),
        ("<table><tr><td>a<td>b<tr><td>c</table>", "a b\nc"),
        ("<pre>if a:\n  b</pre>", "```\nif a:\n  b\n```"),
        (
            "<pre>Dear Bob,\n\nthe valves came in today.</pre>",
            "Dear Bob,\n\nthe valves came in today.",
        ),
        ('<pre class="moz-signature">-- \nAnn</pre>', "-- \nAnn"),
        ('<div style="DISPLAY: none">Preview</div><p hidden>x</p>Hi', "Hi"),
        ('<div style="max-height:0px;overflow:hidden">Preview</div>Hi', "Hi"),
        ('<body style="opacity:0"><p style="opacity:0.9">Hi</p>', "Hi"),
        ("<p>&#847;&zwnj;&nbsp;&#847;&zwnj;</p><p>می\u200cروم</p>", "می\u200cروم"),
        ("<meta charset=koi8-r>żółw", "żółw"),
        ("<blockquote>a<blockquote>b</blockquote></blockquote>", "> a\n>\n> > b"),
        ('<blockquote style="margin:0 0 0 40px;border:none">mine</blockquote>', "mine"),
    ],
)
def test_layout(html, text):
    assert html_to_text(html) == text


@pytest.mark.parametrize(
    "history",
    [
        f"<br>{WROTE}<blockquote>When?</blockquote>",
        f'<div class="gmail_quote"><div>{WROTE}</div><blockquote>When?</blockquote></div>',
        f'<hr><div id="divRplyFwdMsg">{FIELDS}</div><div>When?</div>',
        f"<br><br>{FIELDS}<br><br>When?",
        '<div class="yahoo_quoted">When?</div>',
    ],
)
def test_a_reply_and_its_quote_in_one_div_leave_the_reply(history):
    assert own_words(html_to_text(f"<div>On Friday.{history}</div>")) == "On Friday."


@pytest.mark.parametrize("tag", ["div", "blockquote", "b"])
def test_deep_nesting_loses_no_text(tag):
    text = html_to_text(f"<{tag}>x " * 20_000 + "</i>" * 20_000 + "end")
    assert text.count("x") == 20_000
    assert text.endswith("end")


@pytest.mark.parametrize("text", ["<p>Hi</p>", "a<br>b", '<a href="x">b</a>', "<!DOCTYPE html>Hi"])
def test_markup_is_recognised(text):
    assert looks_like_html(text)


@pytest.mark.parametrize(
    "text", ["a <b and c> d", "<ann@example.com>", "List<String>", "use a <br> tag", "1 < 2"]
)
def test_angle_brackets_alone_are_not_markup(text):
    assert not looks_like_html(text)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"], include_characters=" ")))
def test_escaped_text_comes_back(text):
    assert html_to_text(f"<p>{escape(text)}</p>").split() == text.split()
