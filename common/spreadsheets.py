"""CSV downloads that spreadsheets open correctly and safely."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice

from django.http import StreamingHttpResponse

_ROWS_PER_PART = 1000


def csv_download(file_name: str, rows: Iterable[Sequence[object]]) -> StreamingHttpResponse:
    """Stream rows as a CSV file. `rows` may query as it goes, but must keep no cursor open."""
    return StreamingHttpResponse(
        _parts(iter(rows)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )


def _parts(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    yield "\ufeff"
    while batch := list(islice(rows, _ROWS_PER_PART)):
        part = StringIO()
        csv.writer(part).writerows(map(_cell, row) for row in batch)
        yield part.getvalue()


def _cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    is_formula = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if is_formula else value
