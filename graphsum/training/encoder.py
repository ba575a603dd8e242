"""Adapting a sentence encoder to a corpus by PacSum's objective (Zheng and Lapata 2019), with no references."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from os.path import isdir
from pathlib import Path
from typing import Any

import numpy as np

from graphsum.corpus.entries import CorpusReader
from graphsum.embed import Transformer
from graphsum.embed.devices import check_training, seeded_torch
from graphsum.embed.pretrained import Pretrained, encodable, quiet, trainable
from graphsum.embed.published import pooled
from graphsum.errors import import_extra, require
from graphsum.evaluate import BadRecord, frames
from graphsum.runtime.chunks import chunked
from graphsum.runtime.progress import tracked

from .excerpts import Excerpt, draw_excerpts
from .folder import check_folder, new_folder

_EXCERPTS_PER_STEP, _MOST_TOKENS, _ROWS_PER_PASS = 8, 128, 8
_MOST_STEPS, _MOST_EPOCHS, _WARM_UP = 100_000, 2, 0.1
# Encoders are compared by cosine, so a logit is `_SCALE * (cosine - the batch's mean cosine)`.
_SCALE = 10.0
_SETTINGS = (".json", ".txt", ".model")


@dataclass(frozen=True, repr=False)
class Adaptation:
    """Print it for the report."""

    documents: int
    steps: int
    before: float
    after: float
    """On held-out documents, how often a sentence is nearer its neighbour than a sentence of another document."""
    bad_records: Sequence[BadRecord]

    def __repr__(self) -> str:
        return (
            f"After {self.steps:,} steps on {self.documents:,} documents, a held-out sentence is nearer its neighbour "
            f"than a random one {self.after:.1%} of the time; it was {self.before:.1%}. "
            "Whether summaries gain is for `graphsum evaluate` to tell."
        )


def train_encoder(
    data: str | PathLike[str] | Iterable[Any],
    output: str | PathLike[str],
    model: str | None = None,
    *,
    steps: int = 500,
    learning_rate: float = 2e-5,
    seed: int = 0,
    device: str = "auto",
    split: str | None = None,
    language: str | None = None,
    text_field: str | None = None,
    encoding: str | None = None,
    limit: int | None = None,
    say: Callable[[str], None] = lambda line: None,
) -> Adaptation:
    """Draw each sentence of `data` toward its neighbours and away from random ones, and save the model in `output`.

    `data` is what `summarize_many` reads, a DataFrame or a Hugging Face data set. `model` is by default the encoder for
    its main language. A small corpus gets fewer `steps`, since it is gone through at most twice.
    """
    require(isinstance(steps, int) and 0 < steps <= _MOST_STEPS, f"steps must be from 1 to {_MOST_STEPS:,}")
    require(0 < learning_rate < 1, "learning_rate must be between 0 and 1")
    check_folder(folder := Path(output), may_hold_method=False)
    check_training(device, seed)
    reader = CorpusReader(text_field=text_field, encoding=encoding)
    drawn = draw_excerpts(reader, _source(data, split), steps * _EXCERPTS_PER_STEP, seed, language, limit)
    steps = min(steps, -(-_MOST_EPOCHS * len(drawn.taught) // _EXCERPTS_PER_STEP))
    with seeded_torch(seed, device) as torch:
        pretrained = trainable(Transformer(model).model_for(drawn.language), device)
        say(f"Read {drawn.documents:,} documents.")
        before = _accuracy(torch, pretrained, drawn.held_out)
        _fit(torch, pretrained, list(chunked(drawn.taught * _MOST_EPOCHS, _EXCERPTS_PER_STEP))[:steps], learning_rate)
        after = _accuracy(torch, pretrained, drawn.held_out)
    _save(pretrained, folder)
    return Adaptation(drawn.documents, steps, before, after, drawn.bad_records)


def _source(data: str | PathLike[str] | Iterable[Any], split: str | None) -> Path | Iterable[Any]:
    if not isinstance(data, str | PathLike):
        return frames.items_of(data, split, "train")
    if isdir(data) and frames.is_saved(Path(data)):  # noqa: PTH112  # Path's may raise
        return (record.fields for record in frames.saved_records(Path(data), split, "train"))
    require(split is None, f"{data} has no splits; leave out --split")
    return Path(data)


def _fit(torch: Any, pretrained: Pretrained, batches: Sequence[Sequence[Excerpt]], learning_rate: float) -> None:
    """`log σ(v_i · v_i±1) + E[log σ(-v_i · v)]`, where v is a sentence of another of the batch's documents."""
    network, steps = pretrained.network.train(), len(batches)
    optimizer = torch.optim.AdamW(network.parameters(), learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    log_sigmoid = torch.nn.functional.logsigmoid
    for batch in tracked(batches, "Training"):
        cosines, are_neighbours, are_strangers = _compared(torch, pretrained, batch)
        if are_strangers.any():
            near, far = cosines[are_neighbours], cosines[are_strangers]
            middle = ((near.mean() + far.mean()) / 2).detach()
            optimizer.zero_grad()
            (-log_sigmoid(_SCALE * (near - middle)).mean() - log_sigmoid(_SCALE * (middle - far)).mean()).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
            schedule.step()
    network.eval()


def _accuracy(torch: Any, pretrained: Pretrained, excerpts: Sequence[Excerpt]) -> float:
    wins = trials = 0
    with torch.no_grad():
        for batch in chunked(excerpts, _EXCERPTS_PER_STEP):
            cosines, are_neighbours, are_strangers = _compared(torch, pretrained, batch)
            is_trial = are_neighbours[:, :, None] & are_strangers[:, None, :]
            wins += int((is_trial & (cosines[:, :, None] > cosines[:, None, :])).sum())
            trials += int(is_trial.sum())
    return wins / max(trials, 1)


def _compared(torch: Any, pretrained: Pretrained, batch: Sequence[Excerpt]) -> tuple[Any, Any, Any]:
    """For each two sentences: their cosine, whether they are neighbours, and whether their documents differ."""
    owners = torch.tensor([(at, each.document) for at, each in enumerate(batch) for _ in each.sentences])
    (excerpt, document), place = owners.T, torch.arange(len(owners))
    vectors = _vectors(torch, pretrained, [sentence for each in batch for sentence in each.sentences])
    are_neighbours = (excerpt[:, None] == excerpt) & ((place[:, None] - place).abs() == 1)
    return vectors @ vectors.T, are_neighbours, document[:, None] != document


def _vectors(torch: Any, pretrained: Pretrained, texts: Sequence[str]) -> Any:
    published = pretrained.published
    encodings = pretrained.tokenizer.encode_batch_fast([encodable(published.prompt + text) for text in texts])
    rows = [each.ids[:_MOST_TOKENS] or [pretrained.padding_id] for each in encodings]
    order = np.argsort([-len(row) for row in rows], kind="stable")
    parts = []
    for numbers in chunked(order, _ROWS_PER_PASS):
        states, is_token = pretrained.states([rows[number] for number in numbers])
        parts.append(torch.cat([pooled(mode, states, is_token) for mode in published.pooling], dim=1))
    vectors = torch.cat(parts).cpu()[order.argsort()]
    for layer in published.head:
        vectors = layer(vectors)
    return torch.nn.functional.normalize(vectors, dim=1)


def _save(pretrained: Pretrained, folder: Path) -> None:
    """The new weights, with the model's own tokenizer, pooling and layers after it."""
    published = pretrained.published
    with new_folder(folder) as draft, quiet(import_extra("transformers", "neural")):
        for path in (*published.folder.glob("*"), *published.folder.glob("[0-9]*/*")):
            is_setting = path.suffix in _SETTINGS and not path.name.endswith(".index.json")
            is_later_layer = path.parent not in (published.folder, published.network_folder)
            if path.is_file() and (is_setting or is_later_layer):
                copy = draft / path.relative_to(published.folder)
                copy.parent.mkdir(exist_ok=True)
                shutil.copyfile(path, copy)
        pretrained.network.save_pretrained(draft / published.network_folder.relative_to(published.folder))
