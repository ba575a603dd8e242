"""Files of every format as Documents."""

from .encoding import decode, detect_encoding
from .files import SUFFIXES, read_bytes, read_file, read_stream
from .limits import MAX_BYTES

__all__ = ["MAX_BYTES", "SUFFIXES", "decode", "detect_encoding", "read_bytes", "read_file", "read_stream"]
