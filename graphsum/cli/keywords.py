"""`graphsum keywords`."""

from typing import Any

import click

from graphsum.runtime.inert import printable, to_json

from . import options
from .output import refuse_overwriting, say_warnings, write_output


@click.command("keywords")
@options.files_argument
@click.option("--top", "-n", type=click.IntRange(1), default=10, show_default=True, help="At most this many.")
@options.settings_option
@options.section_option
@options.language_option
@options.encoding_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@options.output_option
def command(
    files: tuple[str, ...],
    top: int,
    settings: dict[str, Any],
    section: str | None,
    language: str | None,
    encoding: str | None,
    form: str,
    output: str | None,
) -> None:
    """Print the key phrases of files, or of standard input, the best first."""
    from graphsum import keywords

    refuse_overwriting(output, files or ("-",))
    document = options.read_inputs(files, language, encoding, section)
    say_warnings(document.named_warnings())
    found = keywords(document, top, settings=settings)
    if form == "json":
        write_output(to_json([keyword._asdict() for keyword in found], indent=2), output)
    else:
        write_output(printable("\n".join(map(str, found))), output)
