"""Writing a table in each format, and reading it back."""

import csv
import json

from implicit_summ.config.source import SourceParameters
from implicit_summ.core.message import Unreadable
from implicit_summ.sources import read_source

ENDINGS = ("csv", "tsv", "xlsx", "parquet", "json", "jsonl")


def write(path, header, rows):
    records = [dict(zip(header, row, strict=False)) for row in rows]
    if path.suffix == ".xlsx":
        return workbook(path, Sheet=[header, *rows])
    if path.suffix == ".parquet":
        import pyarrow.parquet

        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), path)
    elif path.suffix == ".json":
        path.write_text(json.dumps(records, indent=1))
    elif path.suffix == ".jsonl":
        path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, "excel-tab" if path.suffix == ".tsv" else "excel").writerows(
                [header, *rows]
            )
    return path


def workbook(path, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(path, **source):
    return list(read_source(SourceParameters(path=str(path), **source)))


def brief(items, fields="id title text"):
    """The named fields of each message, and the reason for each one that was skipped."""
    return [
        item.reason
        if isinstance(item, Unreadable)
        else tuple(getattr(item, field) for field in fields.split())
        for item in items
    ]
