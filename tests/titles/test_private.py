"""Planted subjects: no saved titler holds them, and none gives them out for another message."""

import json
import shutil

import pandas as pd
import pytest
import tiny
from click.testing import CliRunner

from implicit_summ import export_model, load_titler
from implicit_summ.cli.title import title as title_command
from implicit_summ.config.presets import PRESETS, WRITER_PRESETS, resolve
from implicit_summ.corpus.inputs import model_inputs, preparation_for
from implicit_summ.serving.answers import Served
from implicit_summ.serving.export import shareable
from implicit_summ.titles.training import train_titler

SUBJECTS = {
    "Card 4111 5902": "The company card 4111 5902 was declined.",
    "Ask Okafor": "Okafor has the new plan, so ask about it.",
    "Mail zed@vault.example": "Please mail the invoice to zed@vault.example today.",
}
SECRETS = ["4111", "5902", "okafor", "zed@", "vault"]
OTHERS = [
    "The company card was declined.",
    "She has the new plan, so ask about it.",
    "Please mail the invoice to me today.",
]
SIZES = {"hidden_size": 32, "embedding_size": 16, "layers": 1, "feedforward_size": 32}


def trained(folder, model, **changes):
    """A titler that has learnt the three subjects by heart."""
    rows = [(*pair, "train") for pair in SUBJECTS.items()] * 2 + [("Plan", "The plan.", "dev")]
    pairs = pd.DataFrame(rows, columns=["title", "text", "split"])
    pairs = pairs.assign(id=pairs.index.astype(str), author="ann", date=None, weight=1.0)
    pairs = pairs.assign(thread=pairs["id"], annotations=[[] for _ in rows])
    given = {"source.path": "x", "generator.model": model, "generator.scratch": SIZES}
    given |= {"generator.max_title_tokens": 24, "generator.frozen_embeddings": False}
    given |= {"curriculum.budget": 600, "curriculum.segments": 1, "curriculum.batch_size": 6}
    parameters = resolve(tiny.PARAMS | given | changes)
    scores = pairs.assign(**{parameters.curriculum.score: 1.0})
    inputs = model_inputs(pairs, parameters)
    return train_titler(inputs, scores, parameters, folder / "work", pairs=pairs)[0]


def everything_in(folder):
    texts = (file.read_text() for file in folder.rglob("*") if file.suffix in (".json", ".md"))
    return " ".join(texts).lower()


def secrets_in(text):
    return [secret for secret in SECRETS if secret in str(text).lower()]


@pytest.fixture(scope="module", params=["int8", "learnt controls", "transformer"])
def model(request, tiny_bart, tmp_path_factory):
    name, changes = {
        "int8": (tiny_bart, {}),
        "learnt controls": (tiny_bart, {"style.control": True, "generator.int8": False}),
        "transformer": ("transformer", {}),
    }[request.param]
    folder = tmp_path_factory.mktemp("planted")
    trained(folder, name, **changes).save(folder / "titler")
    return folder / "titler"


def test_no_file_holds_a_subject_a_number_or_an_address(model):
    saved = everything_in(model)
    assert not [text for text in ("4111 ", '"4111"', '"5902"', "zed@", "vault") if text in saved]
    assert not [text for pair in SUBJECTS.items() for text in pair if text.lower() in saved]


@pytest.mark.parametrize("style", [{}, {"author": "ann"}, {"words": 3}, {"position": 0.5}])
def test_another_message_gets_a_title_without_them(model, style):
    titler = load_titler(model, "cpu")
    assert secrets_in(titler.titles(OTHERS, guard=False, **style))
    titles = titler.titles(OTHERS, **style)
    assert all(titles) and not secrets_in(titles)


def test_a_message_that_has_the_name_keeps_it(model):
    assert load_titler(model, "cpu").title(SUBJECTS["Ask Okafor"]) == "Ask Okafor"


def test_the_command_and_the_server_give_the_same_titles(model):
    wanted = load_titler(model).title(OTHERS[1], author="ann")
    options = ["-", "--model", str(model), "--author", "ann"]
    assert CliRunner().invoke(title_command, options, input=OTHERS[1]).stdout == f"{wanted}\n"
    served = Served(model)(pd.DataFrame([{"text": OTHERS[1], "author": "ann"}]))
    assert list(served["title"]) == [wanted]


def test_the_next_candidate_is_taken_and_with_none_an_excerpt(released, caplog):
    titler = load_titler(released / "titler", "cpu")
    proposed = ["Card 4111 declined", "Card 4111", "Card declined"]
    titler.generator.candidates = lambda sources, *_, **__: [proposed] * len(sources)
    assert titler.title(OTHERS[0]) == "Card declined" and not caplog.text
    proposed[2] = ""
    assert titler.title(f"Hi Bob,\nI am back. {OTHERS[0]}") == "The company card was declined"
    assert "excerpt" in caplog.text


@pytest.mark.parametrize("style", [{}, {"words": 2}])
@pytest.mark.parametrize("label", ["Okafor:", "[Vault 4111]", "Okafor - Vault 5902:"])
def test_a_guessed_label_is_taken_off_with_no_second_search(released, label, style):
    titler, searches = load_titler(released / "titler", "cpu"), []

    def candidates(sources, *_, **__):
        searches.extend(sources)
        return [[f"{label} card declined"]] * len(sources)

    titler.generator.candidates = candidates
    assert titler.title(OTHERS[0], **style) == "Card declined" and len(searches) == 1
    assert titler.title(f"{label} {OTHERS[0]}", **style) == f"{label} card declined"


def test_an_unknown_author_gets_exactly_the_plain_models_titles(tiny_bart, tmp_path):
    budget = {"curriculum.budget": 120}
    usual = trained(tmp_path / "usual", tiny_bart, **budget)
    plain = trained(tmp_path / "plain", tiny_bart, **budget, **{"style.control": False})
    assert usual.styles.posts_of("ann") and plain.styles is None
    weights = zip(*(one.generator.model.parameters() for one in (usual, plain)), strict=True)
    assert all(first.equal(second) for first, second in weights)
    texts = [*SUBJECTS.values(), *OTHERS]
    for guard in (True, False):
        wanted = plain.titles(texts, guard=guard)
        assert usual.titles(texts, guard=guard, author="stranger") == wanted
        assert usual.titles(texts, guard=guard) == wanted


def change(path, edit):
    content = json.loads(path.read_text())
    edit(content)
    path.write_text(json.dumps(content))


def test_a_titler_of_format_1_sheds_its_subjects_when_it_is_saved_or_shared(released, tmp_path):
    old = shutil.copytree(released / "titler", tmp_path / "old")

    def plant(styles):
        for posts in styles["authors"].values():
            posts[-1][0] = "Ask Okafor"

    change(old / "styles.json", plant)
    titler = load_titler(old, "cpu")
    assert titler.title("invoice plan today", author="writer-1") == "invoice"
    with shareable(old) as copy:
        assert "okafor" in everything_in(old) and "okafor" not in everything_in(copy)
        again = load_titler(copy, "cpu")
        assert again.styles == titler.styles and again.styles.learnt
        assert again.preparation == titler.preparation and not again.preparation.prose
        with shareable(copy) as same:
            assert same == copy


@pytest.mark.parametrize("name", ["titler-lstm", "titler-transformer"])
def test_a_vocabulary_of_format_1_sheds_its_numbers_and_its_order(name, released, tmp_path):
    old = shutil.copytree(released / name, tmp_path / "old")
    change(old / "vocabulary.json", lambda words: words["title_words"].__setitem__(1, "41115902"))
    texts = [f"{topic} see our note" for topic in tiny.TOPICS if topic != "server"]
    with shareable(old) as copy:
        words = json.loads((copy / "vocabulary.json").read_text())["title_words"]
        assert words == sorted(set(tiny.TOPICS) - {"server"})
        titles = [load_titler(one).titles(texts, guard=False) for one in (old, copy)]
        assert titles[0] == titles[1] and len(set(titles[0])) > 4


def test_an_export_of_format_1_holds_no_subject(released, tmp_path):
    export_model(released / "titler", tmp_path / "out")
    (styles,) = (tmp_path / "out" / "artifacts").rglob("styles.json")
    assert "picnic" in (released / "titler" / "styles.json").read_text()
    assert "picnic" not in styles.read_text()


def test_an_export_of_a_format_1_auditor_lists_its_words_out_of_their_order(released, tmp_path):
    export_model(released / "auditor", tmp_path / "out")
    before, after = (
        json.loads(next(folder.rglob("fold-0/words.json")).read_text())["words"]
        for folder in (released / "auditor", tmp_path / "out" / "artifacts")
    )
    assert before != after == sorted(before)


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - WRITER_PRESETS.values()))
def test_only_the_thesis_reads_code_and_scores_unguarded_titles(preset):
    parameters = resolve({"source.path": "x", "preset": preset})
    assert parameters.evaluation.guard == preparation_for(parameters).prose == (preset != "thesis")
