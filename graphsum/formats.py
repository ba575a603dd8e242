"""A summary in each output format, the same from the command and from the service."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from graphsum.runtime.inert import printable, to_json

if TYPE_CHECKING:
    from graphsum.method.summary import Summary

Format = Literal["text", "markdown", "json", "html"]
MEDIA_TYPES = {"text": "text/plain", "markdown": "text/markdown", "json": "application/json", "html": "text/html"}


def rendered(summary: Summary, form: str, *, explained: bool = False, indent: int | None = None) -> str:
    """`explained` and `indent` are for JSON."""
    if explained:
        from graphsum.report import explain

        return to_json({**summary.to_dict(), "explanation": explain(summary)}, indent=indent)
    if form == "json":
        return to_json(summary.to_dict(), indent=indent)
    if form == "markdown":
        return summary.to_markdown()
    if form == "html":
        from graphsum.report import html_page

        return html_page(summary)
    if len(summary.sources) == 1:
        return printable(summary.text)
    from graphsum.text import unwrap
    from graphsum.text.joining import label_of

    return printable(
        "\n".join(f"{label_of(each.speaker)}{unwrap(each.text)} [{each.source}]" for each in summary.sentences)
    )
