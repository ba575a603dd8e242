"""The `graphsum` command. Each subcommand is the `command` of its own module, imported when it runs."""

import warnings
from importlib import import_module
from typing import Any

import click

from graphsum.errors import GraphsumError
from graphsum.runtime.inert import printable

from .output import say_warnings

_COMMANDS = {
    "summarize": "Summarize files or standard input.",
    "keywords": "Print the key phrases of files.",
    "text": "Print what is read from a file, with its outline.",
    "batch": "Summarize every document of a corpus.",
    "serve": "Summarize over HTTP, and in a browser.",
    "evaluate": "Score methods against reference summaries.",
    "tune": "Search a method's settings and save a recipe.",
    "train": "Learn a ranker from examples, or adapt an encoder.",
    "graph": "Export or draw a method's graph of a file.",
    "methods": "List the methods, or print one's recipe.",
}


class _Failure(click.ClickException):
    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(printable(" ".join(message.splitlines())))
        self.exit_code = exit_code  # type: ignore[misc]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        """Whatever the user can mend ends in one line."""
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *where: say_warnings([message])
                return super().invoke(ctx)
        except click.UsageError as error:
            hint = f"See '{(error.ctx or ctx).command_path} --help'."
            raise _Failure(f"{error.format_message()} {hint}", error.exit_code) from error
        except GraphsumError as error:
            raise _Failure(str(error)) from error


@click.group("graphsum", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="graphsum")
def main() -> None:
    """Unsupervised extractive summarization on pluggable graphs."""
