"""Whatever happens to a training, nothing saved earlier is lost, and the next one goes on."""

import shutil
import signal

import pytest
from faulty import start
from filelock import FileLock
from mlflow import MlflowClient

import implicit_summ
from implicit_summ import UserError
from implicit_summ.core.errors import user_error_behind
from implicit_summ.store import checkpoint
from implicit_summ.store.cache import Cache

GENERATOR = "implicit_summ.titles.generators.pretrained:PretrainedGenerator"
KILLED = -signal.SIGKILL


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


@pytest.fixture(scope="module")
def train(topics_csv, tiny_params):
    """Three stages of five steps."""

    def started(out, *more, **fault):
        params = [f"--param={key}={value}" for key, value in tiny_params.items()]
        params += ["--param=curriculum.tolerance=1", "--param=generator.int8=false"]
        return start(["train", "titler", topics_csv, "--out", out, *params, *more], **fault)

    return started


@pytest.fixture(scope="module")
def undisturbed(train, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed") / "model"
    assert train(out)()[0] == 0
    return weights(out)


@pytest.fixture
def out(released, tmp_path):
    return shutil.copytree(released / "titler", tmp_path / "model")


def test_kills_in_training_in_a_checkpoint_and_in_the_last_save(train, undisturbed, out):
    earlier = weights(out)
    assert train(out, after=f"{GENERATOR}.learn", calls=7)()[0] == KILLED
    assert train(out, after=f"{GENERATOR}.save_state")()[0] == KILLED
    assert train(out, after=f"{GENERATOR}.save")()[0] == KILLED
    assert weights(out) == earlier

    assert train(out, replacing=out)()[0] == KILLED
    with pytest.raises(UserError, match=r"cut short.*rename .*replaced"):
        implicit_summ.load_titler(out)
    assert train(out, after=f"{GENERATOR}.load_state")()[0] == KILLED
    assert weights(out) == earlier

    status, told = train(out)()
    assert (status, weights(out)) == (0, undisturbed)
    assert "Going on from the checkpoint at 120 examples" in told
    assert sorted(path.name for path in out.parent.iterdir()) == ["model", "model.work"]


def test_a_full_disk_is_told_in_one_line_and_the_next_run_goes_on(train, undisturbed, out):
    earlier = weights(out)
    status, told = train(out, after=f"{GENERATOR}.learn", calls=10, largest_file=50_000)()
    assert (status, weights(out)) == (2, earlier)
    assert told.splitlines()[-1].startswith("Error: A file could not be written")
    assert not list(out.parent.rglob("*.partial*"))
    status, told = train(out)()
    assert (status, weights(out)) == (0, undisturbed)
    assert "Going on from the checkpoint at 40 examples" in told


def test_a_checkpoint_with_one_changed_byte_is_not_trained_on(train, undisturbed, out):
    assert train(out, after=f"{GENERATOR}.learn", calls=7)()[0] == KILLED
    (state,) = out.parent.rglob("state.safetensors")
    content = bytearray(state.read_bytes())
    content[-2] ^= 64
    state.write_bytes(content)
    status, told = train(out)()
    assert (status, weights(out)) == (0, undisturbed)
    assert "checksums do not match). Training starts again" in told


def test_two_runs_at_once_share_a_new_working_folder(train, undisturbed, tmp_path):
    work = tmp_path / "work"
    runs = [train(tmp_path / name, "--work", work, f"--param=name={name}") for name in "ab"]
    assert [wait()[0] for wait in runs] == [0, 0]
    assert weights(tmp_path / "a") == weights(tmp_path / "b") == undisturbed
    client = MlflowClient(f"sqlite:///{work / 'mlflow.db'}")
    found = client.search_runs([client.get_experiment_by_name("implicit-summ").experiment_id])
    assert [run.info.status for run in found] == ["FINISHED"] * 2


def test_a_second_training_into_the_same_folder_is_refused(out, topics_csv):
    with FileLock(out.with_name(".model.lock")), pytest.raises(UserError, match="Another run"):
        implicit_summ.train_titler(topics_csv, out, work=out.with_name("elsewhere"))


def test_damaged_work_of_an_earlier_run_is_named_with_its_mend(tmp_path):
    path = tmp_path / "kept"
    path.write_text("{ neither JSON nor SQLite" * 10)
    with pytest.raises(UserError, match=r"kept is damaged.*Delete it"):
        Cache(path).once("key", dict)
    with pytest.raises(UserError, match=r"kept is damaged.*Delete it"):
        Cache(path, "names").answers(["key"], ["text"], list)


def test_a_checkpoint_that_cannot_be_read_just_now_is_kept(tmp_path, monkeypatch):
    def forbidden(path):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "rounds.json").write_text("[]")
    monkeypatch.setattr(checkpoint, "read_json", forbidden)
    with pytest.raises(UserError, match="cannot be opened now"):
        checkpoint.Checkpoints(tmp_path, dict)
    assert (tmp_path / "rounds.json").exists()


def test_a_full_disk_is_found_behind_the_error_of_tidying_up():
    tidying = RuntimeError("disk I/O error")
    assert user_error_behind(tidying) is None
    tidying.__context__ = OSError(28, "No space left on device")
    assert "Make room" in str(user_error_behind(tidying))
