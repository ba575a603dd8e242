"""`graphsum summarize`."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.inert import printable, to_json
from graphsum.runtime.progress import show_progress
from graphsum.runtime.streams import standard_input

from . import options
from .output import refuse_overwriting, say_warnings, write_output

if TYPE_CHECKING:
    from graphsum import Budget, Summary

_FORMAT_BY_SUFFIX = {".json": "json", ".html": "html", ".htm": "html"}


@click.command("summarize")
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True, readable=False), metavar="[FILE]...")
@options.method_option
@options.settings_option
@options.length_options
@options.query_option
@options.clauses_option
@options.language_option
@options.encoding_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "html"]),
    help="By default text, or as the suffix of --output says.",
)
@click.option("--explain", is_flag=True, help="With --format json, add why each sentence was kept or left.")
@options.output_option
def command(
    files: tuple[str, ...],
    method: str,
    settings: dict[str, Any],
    budget: Budget,
    query: str | None,
    clauses: bool,
    language: str | None,
    encoding: str | None,
    form: str | None,
    explain: bool,
    output: str | None,
) -> None:
    """Summarize files or http(s) addresses: text, Markdown, HTML, PDF, DOCX, PPTX, EPUB, SRT, VTT, EML or mbox.

    Several give one summary.

    With "-" or no FILE, read standard input. With no length, the summary grows slowly with the document.
    """
    from graphsum import Document, load_method

    if not files and standard_input().isatty():
        raise click.UsageError("Name a file, or pipe a text in.")
    form = form or _FORMAT_BY_SUFFIX.get(PurePath(output or "").suffix.lower(), "text")
    if explain and form != "json":
        raise click.UsageError("--explain needs --format json; --format html always explains.")
    files = files or ("-",)
    refuse_overwriting(output, [*files, method])
    loaded = load_method(method, {**settings, "clauses": True} if clauses else settings)
    documents = [options.read_input(name, language, encoding) for name in files]
    document = documents[0] if len(documents) == 1 else Document.join(documents, language)
    with show_progress():
        (summary,) = loaded.summarize([document], budget, query)
    say_warnings(summary.warnings)
    write_output(_rendered(summary, form, explain), output)


def _rendered(summary: Summary, form: str, explained: bool) -> str:
    if explained:
        from graphsum.report import explain

        return to_json({**summary.to_dict(), "explanation": explain(summary)}, indent=2)
    if form == "json":
        return to_json(summary.to_dict(), indent=2)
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
