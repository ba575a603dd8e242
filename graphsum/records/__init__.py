"""Records from corpus files (JSON lines, JSON, CSV, Parquet), and Documents from records."""

from .fields import ID_FIELDS, TEXT_FIELDS, document_of, find_field, id_of, text_of
from .files import read_records
from .options import RecordOptions
from .record import Record

__all__ = [
    "ID_FIELDS",
    "TEXT_FIELDS",
    "Record",
    "RecordOptions",
    "document_of",
    "find_field",
    "id_of",
    "read_records",
    "text_of",
]
