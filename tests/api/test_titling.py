import pytest

import implicit_summ
from implicit_summ import Message
from implicit_summ.core.errors import UserError

JAMS = "Printer on the second floor jams on every page"
MESSAGES = [Message("1", f"Hello. I am back today. The {JAMS.lower()}.", "Help")]


@pytest.fixture
def titler():
    opened = implicit_summ.load_titler()
    opened.generator.candidates = lambda sources, *_, **__: [[JAMS]] * len(sources)
    return opened


def test_an_open_titler_serves_in_place_of_a_folder(titler):
    assert [each.title for each in implicit_summ.title_messages(MESSAGES, titler)] == [JAMS]
    assert [each.title for each in implicit_summ.mend_titles(MESSAGES, titler)] == [JAMS]


def test_an_open_titler_takes_no_other_titlers_work_and_no_cluster(titler, tmp_path):
    list(implicit_summ.title_messages(MESSAGES, implicit_summ.load_titler(), work=tmp_path))
    titler.generator.candidates = lambda sources, *_, **__: [["Back today"]] * len(sources)
    assert next(implicit_summ.title_messages(MESSAGES, titler, work=tmp_path)).title == "Back today"
    with pytest.raises(UserError, match="saved titler"):
        implicit_summ.title_messages(MESSAGES, titler, cluster="tcp://127.0.0.1:1")
