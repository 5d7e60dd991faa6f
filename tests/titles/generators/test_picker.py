"""The titler that picks its message's own words. The messages here are model-written."""

import json
import logging
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from implicit_summ import load_titler
from implicit_summ.config.presets import resolve
from implicit_summ.corpus.inputs import model_inputs
from implicit_summ.serving.answers import Served
from implicit_summ.text.words import words
from implicit_summ.titles.checks import check_training
from implicit_summ.titles.generators.choice import choose
from implicit_summ.titles.generators.picker.network import Network
from implicit_summ.titles.generators.picker.phrases import Chooser
from implicit_summ.titles.generators.picker.reading import read, source_of
from implicit_summ.titles.generators.picker.statistics import Statistics, reached
from implicit_summ.titles.style.options import StyleOptions
from implicit_summ.titles.training import train_titler

THINGS = ["impresora", "pantalla", "factura", "centralita", "nómina", "alarma", "caldera", "puerta"]


@pytest.fixture(scope="module")
def titler():
    return load_titler()


def phrases(text, wanted="", asked=None, count=1):
    """With a high chance for the words of `wanted`, and a low one for the rest."""
    message = read(source_of(text))
    chances = (0.02 + 0.9 * reached(message, wanted)).tolist()
    return Chooser(message, chances, 4, asked).titles(count)


def any_phrases(text, tries=60):
    """What is picked under many chances and lengths."""
    message, rng = read(source_of(text)), random.Random(0)
    for _ in range(tries):
        chances = [rng.random() ** 4 for _ in message.words]
        yield from Chooser(message, chances, 4, rng.choice([None, 1, 2, 4, 8])).titles(3)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "Hi all,\n\nThe printer on the third floor does not print PDF files.\n\nThanks, Ann",
            "Printer on third floor does not print PDF files",
        ),
        (
            "Hallo,\nseit gestern kann ich mich nicht im VPN anmelden.\nDanke",
            "Seit gestern kann ich mich nicht im VPN anmelden",
        ),
        ("Hola a todos:\n¿Cómo puedo unir dos tablas?\nGracias", "¿Cómo puedo unir dos tablas?"),
        ("お世話になっております。昨日からアプリが起動しません。", "昨日からアプリが起動しません"),
        ("大家好，电脑无法连接公司的网络。", "电脑无法连接公司的网络"),
        ("https://example.com/a", "https://example.com/a"),
        ("???", "???"),
        ("", ""),
    ],
)
def test_a_message_alone_gets_a_title_with_no_training(titler, text, title):
    assert titler.title(text) == title


def test_it_starts_without_the_heavy_libraries():
    code = "import sys, implicit_summ as s; s.load_titler().title('It broke'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"torch", "transformers", "pandas", "sklearn", "nltk", "kedro"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("text", "wanted", "title"),
    [
        ("Could you please reset my password?", "reset my password", "Reset my password"),
        ("I am trying to merge the two tables (both big).", "merge two tables", "Merge two tables"),
        ("The list flickers when I scroll it quickly.", "list flickers", "List flickers"),
        ("Quisiera exportar una tabla pero falla.", "exportar una tabla", "Exportar una tabla"),
        ("We use Android here. The map is blank.", "android map blank", "Android: Map is blank"),
        ("The size of the window is wrong.", "window is wrong", "Size of window is wrong"),
        (
            "我的电脑太慢了。昨天下雨了。应该换硬盘吗？",
            "我的电脑太慢了应该换硬盘吗",
            "我的电脑太慢了，应该换硬盘吗？",
        ),
    ],
)
def test_the_likely_words_become_a_whole_phrase(text, wanted, title):
    assert phrases(text, wanted) == [title]


@pytest.mark.parametrize(
    ("text", "negation"),
    [
        ("The nightly backup of the main server did not run on Monday", "not"),
        ("I don't think that the backup ran on the main server", "don't"),
        ("La copia de seguridad del servidor no funciona desde ayer", "no"),
        ("Der Drucker im dritten Stock druckt seit gestern nicht", "nicht"),
        ("Drukarka na drugim piętrze nie drukuje od wczoraj", "nie"),
        ("公司的打印机从昨天开始就不能打印文件", "不能"),
        ("三階のプリンターで昨日から請求書を印刷できません", "ません"),
        (" ".join(["tulostin"] * 40) + " ei", " ei"),
    ],
)
def test_a_negation_is_never_dropped(text, negation):
    found = list(any_phrases(text))
    assert found and all(negation in title.lower() for title in found)


@pytest.mark.parametrize(
    ("text", "dangling"),
    [
        ("We moved the list of users to a server in Leeds and it is slow", "the of to a in and is"),
        ("Tengo una tabla de datos con el precio y la fecha que falla", "una de con el y la que"),
    ],
)
def test_no_title_ends_in_a_small_word(text, dangling):
    assert {title.split()[-1] for title in any_phrases(text)}.isdisjoint(dangling.split())


def test_no_title_starts_within_a_date():
    assert not any(title.startswith("März") for title in any_phrases("Seit 3. März ist es kaputt"))


def test_a_polite_japanese_request_gives_way_to_the_fault():
    text = "画面が開きません。金曜日までに復旧していただけますでしょうか。"
    assert phrases(text) == ["画面が開きません"]


def test_a_bracket_that_is_cut_off_joins_no_words():
    assert phrases("Calling open(file crashes") == ["Calling open file crashes"]


def test_a_dotted_name_stays_whole():
    assert phrases("Please update Ti.Facebook soon", "update ti") == ["Update Ti.Facebook soon"]


def test_no_word_of_a_script_without_spaces_is_broken():
    whole = ["公司", "电脑", "网络", "连接", "问题"]
    for title in any_phrases("公司电脑网络连接问题"):
        assert title == "".join(word for word in whole if word in title)
    for title in any_phrases("パスワードを再設定したいです"):
        assert title in ("パスワードを", "再設定したいです", "パスワードを再設定したいです")


def test_any_text_gets_a_title_of_its_own_words_with_no_lone_bracket(titler):
    pieces = (
        'the of not if , . ? ( ) " “ ” ¶ - App crash 打印机 不 的 。 が é 4.2 a@b.example \n 😀'
    )
    rng = random.Random(0)
    for _ in range(300):
        text = "word " + " ".join(rng.choices(pieces.split(" "), k=rng.randint(1, 40)))
        (title,) = titler.titles([text], cut=False, words=rng.choice([None, 3]))
        assert title and set(words(title)) <= set(words(text))
        assert title.count("(") == title.count(")") or "@" in text


def test_words_sets_the_length(titler):
    text = "The export fails for large invoices in the billing portal when two users are online."
    lengths = [len(titler.title(text, words=asked).split()) for asked in (5, 8, 13)]
    assert lengths == [5, 8, 13]


def test_the_gradients_are_the_slopes_of_the_loss():
    rng, network = np.random.default_rng(0), Network.random(5, seed=0)
    network.weights = {name: values.astype(float) for name, values in network.weights.items()}
    batch = rng.normal(size=(7, 5)), rng.random(7), np.full(7, 1 / 7)
    loss, gradients = network.gradients(*batch)
    for name, values in network.weights.items():
        values.flat[0] += 1e-7
        slope = (network.gradients(*batch)[0] - loss) / 1e-7
        values.flat[0] -= 1e-7
        assert slope == pytest.approx(gradients[name].flat[0], abs=1e-5)


def test_a_training_message_does_not_see_its_own_title_in_the_counts():
    message, others = read("lift stuck"), [(read("lift noisy"), "noisy")] * 6
    with_it = Statistics.of([*others, (message, "lift")]).columns(message, reached(message, "lift"))
    assert with_it == pytest.approx(Statistics.of(others).columns(message))


def spanish_pairs():
    """The title is always in the last sentence, which no titler would guess."""
    rng, rows = random.Random(0), []
    for number in range(120):
        first, second = rng.sample(THINGS, 2)
        text = f"La {first} del edificio central funciona con normalidad. Revisión de {second}."
        rows.append((str(number), f"Revisión de {second}", text))
    rows[5] = ("5", "Okafor 4111", "Escribid a Okafor, zed@vault.example, tarjeta 4111.")
    return pd.DataFrame(rows, columns=["id", "title", "text"]).assign(
        split=["dev"] * 4 + ["train"] * 116, weight=1.0, combined=1.0, annotations=[[]] * 120
    )


def test_auto_trains_it_on_spanish_and_it_saves_no_rare_word(titler, tmp_path, caplog):
    caplog.set_level(logging.INFO, "implicit_summ")
    pairs = spanish_pairs()
    parameters = resolve({"source.path": "x", "generator.model": "auto", "style.control": False})
    check_training(pairs, parameters, scored=False)
    inputs = model_inputs(pairs, parameters)
    train_titler(inputs, pairs, parameters, tmp_path, pairs=pairs)[0].save(tmp_path / "model")
    assert sum("generator.model=picker" in line for line in caplog.messages) == 1
    trained = load_titler(tmp_path / "model")
    text = "La escalera del edificio central funciona con normalidad. Revisión de ascensor."
    assert trained.title(text) == "Revisión de ascensor" != titler.title(text)
    assert trained.training["language"] == "es"
    served = Served(tmp_path / "model")(pd.DataFrame([{"text": text}]))
    assert list(served["title"]) == ["Revisión de ascensor"]
    stored = b"".join(file.read_bytes() for file in (tmp_path / "model").iterdir()).lower()
    assert not any(secret in stored for secret in (b"okafor", b"vault", b"tarjet", b"edificio c"))
    counts = json.loads((tmp_path / "model" / "words.json").read_text("utf-8"))["counts"]
    assert "revisi" in counts and not any("4111" in key for key in counts)


ENGLISH = ("Printer is out", "The printer on the third floor has not worked since this morning.")
SPANISH = ("Impresora rota", "La impresora de la tercera planta no funciona desde esta mañana.")
JAPANESE = ("印刷できない", "三階のプリンターが今朝から動きません。")


@pytest.mark.parametrize(
    ("preset", "model", "corpus", "chosen"),
    [
        ("quick", "auto", [ENGLISH], "google-t5/t5-small"),
        ("default", "auto", [ENGLISH] * 9 + [SPANISH], "facebook/bart-base"),
        ("best", "auto", [ENGLISH], "facebook/bart-large-cnn"),
        ("quick", "auto", [SPANISH], "picker"),
        ("default", "auto", [ENGLISH] * 5 + [JAPANESE], "picker"),
        ("default", "facebook/bart-base", [SPANISH], "facebook/bart-base"),
    ],
)
def test_auto_goes_by_the_language_and_a_named_model_stays(preset, model, corpus, chosen):
    parameters = resolve({"source.path": "x", "preset": preset, "generator.model": model})
    choice = choose(parameters, *zip(*corpus, strict=True))
    assert choice.parameters.generator.model == chosen
    assert (choice.why is not None) == (chosen == "picker")


def test_a_title_does_not_start_inside_a_possessive():
    text = "I have gone through all of this year's exit interviews."
    titles = load_titler().proposals([text], [StyleOptions()])[0]
    assert not [title for title in titles if title.lower().startswith("year")]
