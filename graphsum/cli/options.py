"""The options that several commands share. Nothing heavy is imported until one is used."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphsum.runtime.streams import standard_input

if TYPE_CHECKING:
    from graphsum.text import Document

type Command = Callable[..., Any]


def complete_method(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from graphsum import registry

    return [name for name in registry.entries("method") if name.startswith(typed)]


def _parse_grid(ctx: click.Context, param: click.Parameter, axes: tuple[str, ...]) -> dict[str, list[Any]]:
    from graphsum.recipes.settings import parse_value

    grid: dict[str, list[Any]] = {}
    for axis in axes:
        name, _, values = axis.partition("=")
        if not values.strip():
            raise click.BadParameter(f"{axis!r} is not NAME=A,B,C.")
        # As one TOML list, a value may itself be a list or a table.
        listed = parse_value(f"[{values}]")
        if isinstance(listed, str):
            listed = [parse_value(value.strip()) for value in values.split(",")]
        grid.setdefault(name.strip(), []).extend(listed)
    return grid


def _parse_settings(ctx: click.Context, param: click.Parameter, assignments: tuple[str, ...]) -> dict[str, Any]:
    settings = {}
    for assignment in assignments:
        from graphsum.recipes.settings import parse_value

        name, equals, value = assignment.partition("=")
        if not equals:
            raise click.BadParameter(f"{assignment!r} is not NAME=VALUE.")
        settings[name.strip()] = parse_value(value.lstrip())  # a prompt ends in a space
    return settings


method_option = click.option(
    "--method",
    "-m",
    default="auto",
    show_default=True,
    metavar="NAME|RECIPE",
    shell_complete=complete_method,
    help="A method's name, a TOML recipe, or a trained method's folder.",
)
settings_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parse_settings,
    help="Change a setting of the method, such as encoder=tfidf. Repeatable.",
)
vary_option = partial(click.option, "--vary", multiple=True, metavar="NAME=A,B,C", callback=_parse_grid)
query_option = click.option("--query", "-q", help="Steer the summary toward a question.")
files_argument = click.argument(
    "files", nargs=-1, type=click.Path(allow_dash=True, readable=False), metavar="[FILE]..."
)
section_option = click.option("--section", metavar="TITLE", help="Only the section with this title or number.")
_SHAPE_OPTIONS = (
    click.option("--clauses", is_flag=True, help="If the best sentence is too long, take its best run of clauses."),
    click.option(
        "--outline",
        type=click.IntRange(0),
        metavar="DEPTH",
        help="Levels of sections in an overview, or 0 for one paragraph. By default the document decides.",
    ),
)
text_field_option = click.option(
    "--text-field", metavar="NAME", help="The field or column with the document. By default guessed."
)
id_field_option = click.option("--id-field", metavar="NAME", help="The field or column that names a record.")
jobs_option = partial(
    click.option, "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Processes. By default one a core."
)
language_option = click.option("--language", metavar="CODE", help="Override detection, as in en or zh.")
encoding_option = click.option("--encoding", metavar="NAME", help="Override detection, as in gb18030.")
output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write here, not to standard output.",
)


def shape_options(command: Command) -> Command:
    """Add `--clauses` and `--outline`, and pass them on among the `settings`."""

    @wraps(command)
    def with_shape(settings: dict[str, Any], clauses: bool, outline: int | None, **options: Any) -> Any:
        given = {"clauses": clauses or None, "outline": outline}
        return command(settings=settings | {name: each for name, each in given.items() if each is not None}, **options)

    return with_options(with_shape, _SHAPE_OPTIONS)


def with_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def method_files(*methods: str) -> Iterator[str]:
    """Each recipe or folder, and those that it names. An output must replace none of them."""
    from graphsum import load_method, registry
    from graphsum.recipes.places import recording

    for method in methods:
        if registry.is_path(method, Path(method)):
            with recording() as paths:
                load_method(method)
            yield from (method, *map(str, paths))


def read_inputs(names: Sequence[str], language: str | None, encoding: str | None, section: str | None) -> Document:
    """Several files as one document, or with none, standard input."""
    from graphsum.text import Document

    if not names and standard_input().isatty():
        raise click.UsageError("Name a file, or pipe a text in.")
    documents = [read_input(name, language, encoding) for name in names or ("-",)]
    document = documents[0] if len(documents) == 1 else Document.join(documents, language)
    return document if section is None else document.section(section)


def read_input(name: str, language: str | None, encoding: str | None) -> Document:
    """The document in a file, at a web address, or on standard input for "-"."""
    from graphsum.read import read_file, read_stream

    if name.lower().startswith(("http://", "https://")):
        from .download import read_address

        return read_address(name, language, encoding)
    if name == "-":
        return read_stream(standard_input(), name, language=language, encoding=encoding)
    return read_file(name, language=language, encoding=encoding)
