import pytest

from implicit_summ import UserError
from implicit_summ.store.files import new_folder, read_json, write_json
from implicit_summ.store.model_folder import MANIFEST, foreign_files, read_manifest, write_manifest


@pytest.fixture
def model(tmp_path):
    with new_folder(tmp_path / "model") as folder:
        (folder / "weights").write_text("old")
        write_manifest(folder, "titler", {}, "card")
    return tmp_path / "model"


def test_a_save_that_fails_leaves_the_old_folder_and_no_litter(model):
    with pytest.raises(OSError, match="full"), new_folder(model) as folder:
        (folder / "weights").write_text("new")
        raise OSError("full")
    assert (model / "weights").read_text() == "old"
    assert list(model.parent.iterdir()) == [model]


def test_a_save_replaces_the_whole_folder(model):
    with new_folder(model) as folder:
        (folder / "other").touch()
    assert [path.name for path in model.parent.rglob("*")] == ["model", "other"]


def test_files_that_a_user_put_beside_a_model_are_noticed(model):
    assert foreign_files(model) == set()
    (model / "notes.txt").touch()
    assert foreign_files(model) == {"notes.txt"}


def test_a_later_format_is_refused(model):
    write_json(model / MANIFEST, read_json(model / MANIFEST) | {"format_version": 99})
    with pytest.raises(UserError, match=r"format 99.*Upgrade"):
        read_manifest(model, "titler")


def test_another_kind_a_missing_file_and_a_damaged_manifest_are_named(model):
    with pytest.raises(UserError, match="holds a saved titler"):
        read_manifest(model, "estimator")
    (model / "weights").unlink()
    with pytest.raises(UserError, match="weights is missing"):
        read_manifest(model, "titler")
    (model / MANIFEST).write_text("{")
    with pytest.raises(UserError, match="damaged"):
        read_manifest(model, "titler")
