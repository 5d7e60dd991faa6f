import json
import shutil
import sys
import tomllib

import pytest
from click.testing import CliRunner
from filelock import FileLock
from running import run

import implicit_summ
from implicit_summ import UserError
from implicit_summ.cli.main import main
from implicit_summ.core.extras import EXTRAS
from implicit_summ.store.hub import downloaded

FIRST, SECOND, THIRD, KILLED = (f"2026-01-0{day}T10.00.00.000Z" for day in range(1, 5))


@pytest.fixture
def project(tmp_path):
    """Three runs, of which the second was the last to succeed, and a save that was killed."""
    for entry in ("06_models/mail/titler", "03_primary/mail/pairs", "01_raw/mine/mail"):
        for version in (FIRST, SECOND, THIRD):
            (folder := tmp_path / "data" / entry / version).mkdir(parents=True)
            (folder / folder.parent.name).write_bytes(bytes(500_000))
    (tmp_path / "data/06_models/mail/titler" / KILLED).mkdir()
    (tmp_path / "data/06_models/mail/titler/my notes").mkdir()
    (tmp_path / "data/06_models/mail/latest").symlink_to(f"titler/{SECOND}/titler")
    (tmp_path / "data/work/mail").mkdir(parents=True)
    return tmp_path


def test_prune_lists_first_and_keeps_the_newest_the_linked_and_the_users_own(project):
    before = set(project.rglob("*"))
    listed = CliRunner().invoke(main, ["prune", str(project)])
    assert listed.stderr == "3 old versions, 1.0 MB. Add --yes to remove.\n"
    assert set(project.rglob("*")) == before
    assert CliRunner().invoke(main, ["prune", str(project), "--yes"]).stdout == listed.stdout
    gone = {str(path.relative_to(project / "data")) for path in before if not path.exists()}
    old = {f"06_models/mail/titler/{FIRST}/titler", f"03_primary/mail/pairs/{FIRST}/pairs"}
    assert gone == {
        *old,
        *(path.rpartition("/")[0] for path in old),
        f"06_models/mail/titler/{KILLED}",
    }


def test_prune_waits_for_a_run_and_refuses_another_folder(project):
    with FileLock(project / "data/work/mail/run.lock"), pytest.raises(UserError, match="is using"):
        implicit_summ.prune(project, remove=True)
    assert len(implicit_summ.prune(project, keep=3)) == 1
    with pytest.raises(UserError, match="No run has worked"):
        implicit_summ.prune(project / "data")


def test_the_install_lines_are_the_declared_extras(root):
    declared = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    ours = {name: [extra.requirement] for name, extra in EXTRAS.items()}
    assert ours == {
        k: needs for k, needs in declared["optional-dependencies"].items() if k != "dev"
    }


@pytest.mark.parametrize("lost", ["model.safetensors", "tokenizer.json", "config.json"])
def test_half_a_download_does_not_count(hub, lost, tmp_path):
    store = shutil.copytree(hub, tmp_path / "hub")
    (downloaded("facebook/bart-base", store) / lost).unlink()
    assert downloaded("facebook/bart-base", store) is None


def test_download_skips_what_is_here_and_names_what_it_cannot_get(hub):
    assert implicit_summ.download_models(["titler"], hub) == ["facebook/bart-base"]
    with pytest.raises(UserError, match="bert-base-uncased could not be fetched"):
        implicit_summ.download_models(["bert"], hub)


def test_a_wheel_with_no_extras_works_far_from_the_checkout(root, sample, as_a_user, tmp_path):
    source, site, empty = tmp_path / "source", tmp_path / "site", tmp_path / "empty"
    for folder in ("src", "conf"):
        ignored = shutil.ignore_patterns("*.egg-info", "local")
        shutil.copytree(root / folder, source / folder, symlinks=True, ignore=ignored)
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(root / file, source)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    built = run([sys.executable, "-m", "pip", "install", *offline, "--target", site, source])
    assert built.returncode == 0, built.stderr
    shutil.rmtree(source)
    empty.mkdir()
    # Kedro would still find kedro-viz among the installed plugins.
    hidden = " ".join(extra.module for name, extra in EXTRAS.items() if name != "viz")
    environment = as_a_user | {"HIDDEN_MODULES": hidden}
    environment["PYTHONPATH"] += f":{site}"

    def command(*arguments):
        return run([site / "bin/implicit-summ", *arguments], cwd=empty, env=environment)

    where = [sys.executable, "-c", "import implicit_summ; print(implicit_summ.__file__)"]
    assert run(where, env=environment).stdout.startswith(str(site))
    trained = command("train", "titler", sample, "--out=titler", "--param=curriculum.budget=40")
    assert trained.returncode == 0, trained.stderr
    for arguments in (["title", "--model=titler"], ["summarize"], ["audit"]):
        assert command(*arguments, sample, "--json").stdout.count("\n") == 300
    refused = command("summarize", sample, "--cluster=tcp://127.0.0.1:8786")
    assert refused.stderr.endswith("Run: pip install 'distributed>=2025.4'\n")
    states = {
        finding["name"]: finding["state"]
        for finding in map(json.loads, command("doctor", "--json").stdout.splitlines())
    }
    assert [states[name] for name in ("libraries", "titler", "bert", "masking")] == [
        "ok",
        "ok",
        "absent",
        "absent",
    ]
