"""`graphsum summarize`."""

from itertools import chain
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from graphsum.formats import MEDIA_TYPES, rendered
from graphsum.runtime.progress import show_progress

from . import options
from .lengths import length_options
from .output import refuse_overwriting, say_warnings, write_output

if TYPE_CHECKING:
    from graphsum import Budget

_FORMAT_BY_SUFFIX = {".json": "json", ".html": "html", ".htm": "html", ".md": "markdown"}


@click.command("summarize")
@options.files_argument
@options.method_option
@options.settings_option
@length_options
@options.query_option
@options.section_option
@options.shape_options
@options.language_option
@options.encoding_option
@click.option(
    "--format",
    "form",
    type=click.Choice(list(MEDIA_TYPES)),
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
    section: str | None,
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
    from graphsum import load_method

    form = form or _FORMAT_BY_SUFFIX.get(PurePath(output or "").suffix.lower(), "text")
    if explain and form != "json":
        raise click.UsageError("--explain needs --format json; --format html always explains.")
    refuse_overwriting(output, chain(files or ("-",), options.method_files(method)))
    loaded = load_method(method, settings)
    document = options.read_inputs(files, language, encoding, section)
    with show_progress():
        (summary,) = loaded.summarize([document], budget, query)
    say_warnings(summary.warnings)
    write_output(rendered(summary, form, explained=explain, indent=2), output)
