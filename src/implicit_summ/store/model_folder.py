"""The manifest and the card that every saved model has beside its weights."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from implicit_summ.core.errors import UserError, reporting_damage
from implicit_summ.core.version import VERSION
from implicit_summ.store.files import read_json, set_aside, write_json

FORMAT_VERSION = 2
MANIFEST = "implicit_summ.json"
_SHARING = (
    "A model can hold words of its training text, names among them: share this folder only with "
    "those who may read that text."
)


def model_card(
    title: str,
    about: str,
    *,
    command: str | None = None,
    training: Mapping[str, Any] | None = None,
    notes: Iterable[str] = (),
    header: Mapping[str, str] | None = None,
) -> str:
    """A model's README. `command` applies the model, and `header` is what the hub's tools read."""
    settings = "".join(f"{key}: {value}\n" for key, value in (header or {}).items())
    rows = "".join(f"\n| {key} | {value} |" for key, value in (training or {}).items())
    paragraphs = [
        settings and f"---\n{settings}---",
        f"# {title}",
        about,
        command and f"    implicit-summ {command} MESSAGES --model THIS_FOLDER",
        rows and f"| Training | |\n|---|---|{rows}",
        *notes,
        _SHARING,
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def write_manifest(folder: Path, kind: str, content: dict[str, Any], card: str) -> None:
    """Finish a folder that holds the model's other files."""
    (folder / "README.md").write_text(card, encoding="utf-8")
    header = {"format_version": FORMAT_VERSION, "kind": kind, "written_by": VERSION}
    files = sorted(path.name for path in folder.iterdir())
    write_json(folder / MANIFEST, header | content | {"files": files})


def foreign_files(folder: Path) -> set[str]:
    """What the folder holds that is no part of a saved model."""
    names = {path.name for path in folder.iterdir()} - {".DS_Store"}
    return names - {MANIFEST, *_manifest(folder)["files"]} if MANIFEST in names else names


def kind_of(folder: Path) -> str:
    return str(_manifest(folder)["kind"])


def read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    manifest = _manifest(folder)
    if manifest["kind"] != kind:
        raise UserError(f"{folder} holds a saved {manifest['kind']}. Give a saved {kind}.")
    for name in manifest["files"]:
        if name != "README.md" and not (folder / name).exists():
            raise UserError(f"{folder}: {name} is missing. Copy the whole folder again.")
    return manifest


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if (earlier := set_aside(folder)) is not None:
        raise UserError(
            f"A save of {folder} was cut short. Train again, or rename {earlier} to get the "
            "earlier model back."
        )
    if not path.is_file():
        raise UserError(
            f"{folder}: no saved model here ({MANIFEST} is missing). "
            "Give the folder that training wrote."
        )
    with reporting_damage(path):
        manifest: dict[str, Any] = read_json(path)
        if manifest["format_version"] > FORMAT_VERSION:
            raise UserError(
                f"{folder}: the model has format {manifest['format_version']}, and this release "
                f"reads up to {FORMAT_VERSION}. Upgrade implicit-summ."
            )
        return manifest | {"kind": manifest["kind"], "files": list(map(str, manifest["files"]))}
