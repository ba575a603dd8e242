"""The options on a summary's length."""

import re
from functools import partial, wraps
from typing import TYPE_CHECKING, Any

import click

from .options import Command, with_options
from .output import refuse_overwriting

if TYPE_CHECKING:
    from graphsum.select import Budget

_UNITS = {
    "sentences": "At most N sentences. Any length can be for one language, as in zh=1; a mixed corpus takes several.",
    "words": "At most N words; a Han character is one.",
    "chars": "At most N characters.",
    "ratio": "At most this share of the words, from 0 to 1.",
    "tokens": "At most N tokens of --tokenizer.",
}
_ANY_LANGUAGE = ""


def _by_language(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    number: Any = click.FLOAT if param.name == "ratio" else click.INT
    # Only before a language code is a comma a separator; "1,000" is refused as no number.
    items = [item for each in given for item in re.split(r",(?=\s*[A-Za-z])", each)]
    pairs = (item.rpartition("=")[::2] for item in items)
    return {code.strip(): number.convert(value, param, ctx) for code, value in pairs}


_length_option = partial(click.option, multiple=True, callback=_by_language)
_OPTIONS = (
    *(
        _length_option(f"--{unit}", metavar="R" if unit == "ratio" else "N", help=about)
        for unit, about in _UNITS.items()
    ),
    click.option("--tokenizer", metavar="NAME|FILE", help="A model on the hub, or a tokenizer.json."),
)


def length_options(command: Command) -> Command:
    """Add the length options, and pass them on as one `budget`. It equals `Budget()` when none is given."""

    @wraps(command)
    def with_budget(tokenizer: str | None, **options: Any) -> Any:
        from graphsum.embed.token_counter import TokenCounter
        from graphsum.select import Budget

        lengths = {unit: options.pop(unit) for unit in _UNITS}
        if (tokenizer is not None) != bool(lengths["tokens"]):
            raise click.UsageError("--tokens and --tokenizer go together.")
        for output in ("output", "per_document", "trials"):
            refuse_overwriting(options.get(output), [tokenizer])
        counter = TokenCounter(tokenizer) if tokenizer else None

        def budget(code: str, languages: dict[str, Budget] | None = None) -> Budget:
            own = {unit: values[code] for unit, values in lengths.items() if code in values}
            return Budget(**own, count_tokens=counter if "tokens" in own else None, languages=languages)

        codes = sorted(set().union(*lengths.values()) - {_ANY_LANGUAGE})
        return command(budget=budget(_ANY_LANGUAGE, {code: budget(code) for code in codes}), **options)

    return with_options(with_budget, _OPTIONS)
