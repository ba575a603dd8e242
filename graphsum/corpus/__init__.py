"""Many documents: streamed in order, on all cores or on Ray, into a file that can be resumed."""

from .job import Result
from .stream import summarize_many

__all__ = ["Result", "summarize_many"]
