"""The header that a table's row is read with."""

import re

import numpy as np

from .arrays import Ints
from .document import Document
from .layout import ends_sentence
from .passage import HEADER_ROW, Kind

# A header that the format does not mark may have years, but no sums.
_VALUE = re.compile(r"\d[.,]\d|\d\s?%|[$€£¥]\W*\d")
_MOST_LABELS = 3


def header_rows(document: Document) -> Ints:
    """For each row under a header, that row's index; for any other sentence, -1."""
    headers = np.full(len(document), -1)
    rows = (document.kinds == Kind.ROW).nonzero()[0].tolist()
    header, previous, is_open = -1, -1, False
    for row in rows:
        top = document.table_tops.get(document.paragraph_ids.item(row))
        if top or previous < 0 or not _continues(document, previous, row):
            header, is_open = -1, True
        text = _text(document, row)
        # A row of one cell above the header is a title.
        if is_open and "|" in text:
            header, is_open = row if top == HEADER_ROW or not _VALUE.search(text) else -1, False
        else:
            headers[row] = header
        previous = row
    return headers


def _continues(document: Document, above: int, row: int) -> bool:
    """Only a few labels, such as "Current assets:", may stand between the rows of one table."""
    is_near = document.paragraph_ids[row] - document.paragraph_ids[above] <= 1 + _MOST_LABELS
    if not is_near or document.section_ids[row] != document.section_ids[above]:
        return False
    labels = [_text(document, at) for at in range(above + 1, row)]
    # After a label, a row with no sums opens another table.
    return not labels or (not any(map(ends_sentence, labels)) and _VALUE.search(_text(document, row)) is not None)


def _text(document: Document, index: int) -> str:
    return document.text[document.starts.item(index) : document.ends.item(index)]
