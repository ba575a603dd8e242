"""`graphsum serve`."""

import click

from graphsum.errors import import_extra
from graphsum.runtime.workers import available_cores

from . import options
from .output import say_warnings

# Every worker holds its own copy of each model.
_MOST_JOBS_UNASKED = 4


@click.command("serve", context_settings={"show_default": True})
@click.option("--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="With 0, any free one.")
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Any but a loopback address needs a token.")
@click.option(
    "--token",
    envvar="GRAPHSUM_TOKEN",
    metavar="SECRET",
    help="What requests must send as 'Authorization: Bearer SECRET'. GRAPHSUM_TOKEN keeps it out of the process list.",
)
@click.option(
    "--method",
    "-m",
    "methods",
    multiple=True,
    default=["auto"],
    metavar="NAME|RECIPE",
    shell_complete=options.complete_method,
    help="A method that requests may choose. Repeatable; the first is their default.",
)
@options.jobs_option(help=f"Long requests at once. By default one a core, and at most {_MOST_JOBS_UNASKED}.")
@click.option(
    "--max-size", type=click.IntRange(1, 200), default=50, metavar="MB", help="The largest body of a request."
)
@click.option(
    "--timeout", type=click.IntRange(1), default=300, metavar="SECONDS", help="The longest that a summary may take."
)
def command(
    port: int, host: str, token: str | None, methods: tuple[str, ...], jobs: int | None, max_size: int, timeout: int
) -> None:
    """Keep methods loaded, and summarize over HTTP: POST /summarize, or open / in a browser."""
    for module in ("uvicorn", "starlette", "pydantic", "python_multipart"):
        import_extra(module, "serve")
    from graphsum.serve.server import serve

    serve(
        methods,
        host=host,
        port=port,
        token=token,
        jobs=jobs or min(available_cores(), _MOST_JOBS_UNASKED),
        most_bytes=max_size * 1_000_000,
        timeout=timeout,
        on_ready=_announce,
    )


def _announce(address: str, warnings: list[str]) -> None:
    say_warnings(warnings)
    click.echo(f"Serving on {address} (Ctrl-C to stop)", err=True)
