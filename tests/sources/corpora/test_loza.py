import pytest
from table_files import brief, read

from implicit_summ import UserError
from implicit_summ.sources.corpora import loza

SENTENCES = ("The van is late.", "Salt &amp; sand are on it.", "Call me.")


def mail(name):
    marked = (f'<sentence id="{name}_00{n}">{s}\n</sentence>' for n, s in enumerate(SENTENCES, 1))
    return (
        f"<root><thread><id>{name}</id><email><date>Mon, 6 May 2024 09:00:00 +0000\n</date>"
        "<from>ann@example.org\n</from><subject>The van\n</subject>"
        f"<text>{''.join(marked)}<signature>Ann</signature></text></email></thread></root>"
    )


def annotation(name, summary, *ids):
    chosen = "".join(f"<sentence>{each}</sentence>" for each in ids)
    return (
        f'<annotation email="{name}"><abstractive>{summary}</abstractive>'
        f"<extractive_sentences>{chosen}</extractive_sentences></annotation>"
    )


@pytest.fixture
def corpus(tmp_path):
    first = annotation("ECS001", "It is late.", "ECS001_003", "ecs001_001", "ECS001_003", "ECS001_")
    second = annotation("ECS001", "Sand is coming.", "ECS001_002")
    private = annotation("EPS001", "A van.", "EPS001_009")
    files = {
        "CorporateSingleXML/ECS001.xml": mail("ECS001"),
        "PersonalSingleXML/EPS001.xml": mail("EPS001"),
        "Annotations/CorporateSingle.xml": f"<root>{first}{second}</root>",
        "Annotations/PrivateSingle.xml": f"<root>{private}</root>",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def test_a_mail_comes_with_its_sentences_summaries_and_key_sentences(corpus):
    first, second = read(corpus)
    assert (first.id, first.title, first.split) == ("ECS001", "The van", "test")
    assert (first.author, first.date) == ("ann@example.org", "2024-05-06T09:00:00+00:00")
    assert first.sentences == ("The van is late.", "Salt & sand are on it.", "Call me.")
    assert first.text == "\n".join(first.sentences)
    assert first.summaries == ("It is late.", "Sand is coming.")
    assert (first.key_sentences, second.key_sentences) == (((0, 2), (1,)), ((),))


def test_ids_that_point_nowhere_are_counted_in_one_warning(corpus, caplog):
    read(corpus)
    [warning] = caplog.messages
    assert "2 ids of key sentences" in warning


def test_one_set_can_be_given_alone_also_from_inside(corpus, monkeypatch):
    assert brief(read(corpus / "PersonalSingleXML"), "id summaries") == [("EPS001", ("A van.",))]
    assert not loza.recognises(corpus / "Annotations")
    monkeypatch.chdir(corpus / "CorporateSingleXML")
    assert brief(read("."), "id") == [("ECS001",)]


def test_a_broken_mail_is_skipped(corpus):
    (corpus / "CorporateSingleXML" / "ECS000.xml").write_text(mail("ECS000")[:90])
    assert brief(read(corpus), "id") == ["the XML is broken", ("ECS001",), ("EPS001",)]


def test_broken_or_missing_annotations_are_told(corpus):
    path = corpus / "Annotations" / "PrivateSingle.xml"
    path.write_text("<root>")
    with pytest.raises(UserError, match=r"PrivateSingle\.xml, line 1: the XML is broken"):
        read(corpus)
    path.unlink()
    with pytest.raises(UserError, match=r"PrivateSingle\.xml is missing"):
        read(corpus)
