import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from implicit_summ.text.pleasantries import is_pleasantry, without_greeting

POLITE = """
Hi Ann,|hi ann,|Dear Dr. Lee and Mr. Ray,|Hello all!|Ann,|Bob|Bob Ray|-Bob|^JK|@shop
Thanks in advance!|Thanks, Bob|Thank you very much for your quick reply.|Best,|Kind regards, Bob Ray
Let me know if you have any questions.|Please don’t hesitate to contact us.|Hope this helps.
If you have any further questions, please give me a call.|I hope this email finds you well.
Any help would be greatly appreciated.|Sorry for the late reply.|Have a nice weekend!
Sehr geehrte Damen und Herren,|ich hoffe, es geht Ihnen gut.|Mit freundlichen Grüßen
Vielen Dank im Voraus.|Bei Fragen stehe ich Ihnen gerne zur Verfügung.|Bonjour à tous,
Merci d'avance.|Hola a todos:|Espero que estéis bien.|Muchas gracias de antemano.|Un saludo,
Cordiali saluti|Met vriendelijke groet,|Pozdrawiam|Заранее спасибо!|谢谢大家！|佐藤様
お世話になっております。|よろしくお願いいたします
お忙しいところ恐れ入りますが、宜しくお願いします。
"""
TELLING = """
Hi Ann, the lift is out.|Thanks, that works.|Thanks, but that did not help.|Hi, please call me.
Approved|Yes|Done.|Friday|Thanks, Approved.|THANKS, THE LIFT IS OUT|VPN|Server Down|Error 403
Let me know if Friday suits you.|Best is to restart it.|Thanks to the patch it runs.|42|?
Any questions about the merger go to the lawyers.|Hello world prints twice.|Danke, es geht wieder.
Gracias, ya funciona.|@shop Leeds Central|However,
至急お願いします。|VPNに接続できません。|谢谢，问题解决了。|これは仕様|The tank leaks.
"""


def sentences(table):
    return table.strip().replace("\n", "|").split("|")


def test_courtesies_are_pleasantries():
    assert [each for each in sentences(POLITE) if not is_pleasantry(each)] == []


def test_a_sentence_that_tells_anything_is_none():
    assert [each for each in sentences(TELLING) if is_pleasantry(each)] == []


@pytest.mark.parametrize(
    ("greeting", "content"),
    [
        ("Hi Ann, ", "the lift is out."),
        ("@shop hey, ", "my order is late"),
        ("@shop @help ", "my order is late"),
        ("Hey @shop ", "my order is late"),
        ("Dear Mr. Lee: ", "the lift is out."),
        ("Hi Ann - ", "the lift is out."),
        ("Hi, ", "Outlook, Teams and Word are down."),
        ("hi ", "the lift is out, again"),
        ("Guten Tag, ", "ich habe eine Frage."),
        ("Hola a todos, ", "no puedo entrar."),
        ("大家好，", "服务器坏了。"),
        ("", "Hi Ann,"),
        ("", "High tide is at six, they say."),
        ("", "Hello world prints twice, oddly."),
        ("", "Hi-res prints fail."),
    ],
)
def test_the_content_starts_after_the_greeting(greeting, content):
    assert without_greeting(greeting + content) == len(greeting)


@settings(derandomize=True)
@given(st.sampled_from(sentences(POLITE)), st.text(max_size=20))
def test_no_courtesy_hides_a_fact(courtesy, noise):
    sentence = f"{courtesy} {noise} the boiler leaks again"
    assert not is_pleasantry(sentence)
    assert "boiler leaks" in sentence[without_greeting(sentence) :]
