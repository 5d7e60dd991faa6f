"""On a LocalCluster, results equal those of one process, also when a worker is killed."""

import os
import signal
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import dask
import pandas as pd
import pytest
import torch
from click.testing import CliRunner
from distributed import Client, LocalCluster
from forked import start_forkserver
from running import free_port

import implicit_summ
from implicit_summ import UserError
from implicit_summ.cli.main import main
from implicit_summ.core import cluster as spreading
from implicit_summ.corpus.tables import PAIR_COLUMNS
from implicit_summ.nn.device import own_gpu
from implicit_summ.research.study.grid import plan_cells
from implicit_summ.research.study.runner import Study
from implicit_summ.text.names import find_names


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # A killed worker's successor then has nothing to import.
    start_forkserver()
    forking = dask.config.set({"distributed.worker.multiprocessing-method": "forkserver"})
    with (
        forking,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            local_directory=tmp_path_factory.mktemp("workers"),
            memory_limit=0,
        ) as started,
    ):
        yield started


@pytest.fixture
def address(cluster):
    cluster.wait_for_workers(2)
    return cluster.scheduler_address


@contextmanager
def killing_a_busy_worker(address, busy=lambda: True):
    with Client(address, set_as_default=False) as client:
        processes, killed, over = client.run(os.getpid), [], threading.Event()

        def watch():
            while not (killed or over.wait(0.01)):
                working = [worker for worker, tasks in client.processing().items() if tasks]
                if working and busy():
                    os.kill(processes[working[0]], signal.SIGKILL)
                    killed.append(working[0])

        (watcher := threading.Thread(target=watch)).start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
    assert killed


def test_masking(address, sample):
    texts = [message.text[:200] for message in implicit_summ.read(sample)]
    with killing_a_busy_worker(address):
        found = find_names(texts, "en_core_web_sm", cluster=address)
    assert any(found) and found == find_names(texts, "en_core_web_sm")


@pytest.fixture
def pairs(topics_csv):
    table = pd.read_csv(topics_csv, dtype=str).assign(weight=1.0, author="", date="")
    splits = ["train"] * 160 + ["dev", "test"] * 20
    return table.assign(split=splits, thread=table["id"], annotations=[()] * 200)[PAIR_COLUMNS]


def test_study_cells(cluster, address, pairs, tiny_params, tmp_path):
    blocks = [
        {"name": "a", "score": "random", "seed": [1, 2, 3]},
        {"name": "b", "generator": "nowhere/at/all", "schedule": "none"},
    ]
    cells = plan_cells({"source.path": "topics", "study": {"blocks": blocks}} | tiny_params)

    def outcomes(name, address=None):
        folders = (tmp_path / name / part for part in ("cells", "titles", "work"))
        study, rounds = Study(cells, {cells[0].pairs_key: pairs}, *folders), {}

        def track(outcome, work):
            return work(lambda so_far: rounds.update({outcome.key: [r.losses for r in so_far]}))

        study.run({cell.name for cell in cells}, track=track, cluster=address)
        return rounds, [(o.status, o.record and o.record["scores"]) for o in study.outcomes()]

    started = time.monotonic()
    with killing_a_busy_worker(address, lambda: time.monotonic() > started + 1):
        spread = outcomes("spread", address)
    assert [status for status, _ in spread[1]] == ["done"] * 3 + ["failed"]
    assert spread == outcomes("alone")


def test_a_finished_cell_outlasts_a_tracker_that_is_down(address, pairs, tiny_params, tmp_path):
    study = {"blocks": [{"name": "a", "schedule": "none", "seed": 1}]}
    cells = plan_cells({"source.path": "topics", "study": study} | tiny_params)
    given = (cells, {cells[0].pairs_key: pairs}, *(tmp_path / part for part in "abc"))

    def down(outcome, work):
        raise UserError("No answer.")

    (first := Study(*given)).run({cells[0].name}, track=down, cluster=address)
    assert [(each.status, each.note) for each in first.outcomes()] == [("failed", "No answer.")]
    assert [each.status for each in Study(*given).outcomes()] == ["done"]


@pytest.mark.parametrize(
    ("command", "kind"), [("title", "titler"), ("summarize", "summarizer"), ("audit", "auditor")]
)
def test_batch_inference(command, kind, address, released, sample, monkeypatch):
    monkeypatch.setattr("implicit_summ.api.summarizing.SUMMARIES_AT_ONCE", 100)
    arguments = [command, str(sample), "--model", str(released / kind), "--json"]
    alone = CliRunner().invoke(main, arguments, catch_exceptions=False)
    spread = CliRunner().invoke(main, [*arguments, "--cluster", address], catch_exceptions=False)
    assert spread.stdout == alone.stdout and alone.stdout.count("\n") == 300


def test_a_workers_warning_reaches_the_user(address, released, sample, caplog):
    arguments = ["title", str(sample), "--model", str(released / "titler"), "--author", "nobody"]
    assert CliRunner().invoke(main, [*arguments, "--cluster", address]).exit_code == 0
    assert caplog.text.count("does not know 'nobody'") == 1


def test_a_scheduler_that_is_not_there_is_told(monkeypatch):
    monkeypatch.setattr(spreading, "_CONNECT_SECONDS", 0.2)
    with pytest.raises(UserError, match="No Dask scheduler answers"):
        list(spreading.in_order(f"tcp://127.0.0.1:{free_port()}", abs, [1]))


def test_jobs_on_one_machine_take_different_gpus(monkeypatch, tmp_path):
    taken = []

    @contextmanager
    def device(index):
        taken.append(index)
        yield

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda n: SimpleNamespace(uuid=n))
    monkeypatch.setattr(torch.cuda, "device", device)
    with own_gpu("auto"), own_gpu("auto"), own_gpu("cpu"):
        pass
    with own_gpu("auto"):
        assert taken == [0, 1, 0]
