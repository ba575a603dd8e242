"""`graphsum methods`."""

import sys
from typing import Any

import click

from . import options
from .output import write_output


@click.command("methods")
@click.argument("method", required=False, shell_complete=options.complete_method)
@options.settings_option
def command(method: str | None, settings: dict[str, Any]) -> None:
    """List the methods and parts. With METHOD, print its recipe: every setting, as TOML that --method accepts."""
    from graphsum import load_method, recipes

    if method is None and settings:
        raise click.UsageError("--set needs a METHOD.")
    write_output(_listing() if method is None else recipes.dumps(load_method(method, settings)))


def _listing() -> str:
    from graphsum import GraphsumError, registry
    from graphsum.recipes.parts import KINDS

    lines = ["Methods (graphsum methods NAME shows the settings):"]
    for name, entry in sorted(registry.entries("method").items()):
        try:
            registry.find("method", name)
            about = (sys.modules[entry.module].__doc__ or "").partition("\n")[0]
        except GraphsumError as error:
            about = str(error)
        lines.append(f"  {name:<10} {about}")
    lines += ["", "Parts for recipes and --set:"]
    lines += [f"  {kind:<10} {', '.join(sorted(registry.entries(kind)))}" for kind in KINDS.values()]
    return "\n".join(lines)
