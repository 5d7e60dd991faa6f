import functools
import http.server
import shutil
import threading

import pytest

import implicit_summ


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "corpus/train").mkdir(parents=True)
    (tmp_path / "corpus/train/a.subject").write_text("Body.\n\n@subject\nTitle")
    shutil.make_archive(str(tmp_path / "aeslc"), "gztar", tmp_path, "corpus")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_corpus_is_downloaded_and_unpacked_once(mirror, tmp_path):
    folder = implicit_summ.fetch("aeslc", tmp_path / "raw", f"{mirror}/aeslc.tar.gz")
    assert [message.title for message in implicit_summ.read(folder)] == ["Title"]
    with pytest.raises(implicit_summ.UserError, match="already there"):
        implicit_summ.fetch("aeslc", tmp_path / "raw", f"{mirror}/aeslc.tar.gz")


def test_a_failed_download_leaves_nothing(mirror, tmp_path):
    with pytest.raises(implicit_summ.UserError, match="404"):
        implicit_summ.fetch("aeslc", tmp_path / "raw", f"{mirror}/gone.tar.gz")
    assert not list((tmp_path / "raw").iterdir())


def test_a_licensed_corpus_says_where_to_get_it(tmp_path):
    with pytest.raises(implicit_summ.UserError, match="Linguistic Data Consortium"):
        implicit_summ.fetch("avocado", tmp_path)
