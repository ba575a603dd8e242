"""Fitting one network to some of the lessons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, inf
from typing import Any

import numpy as np

from graphsum.embed.devices import best_device, one_thread, seeded_torch
from graphsum.learn.weights import Weights
from graphsum.runtime.chunks import chunked
from graphsum.runtime.progress import tracked

from .shelf import Shelf
from .survey import survey

_BATCH, _SAMPLE = 8, 100
_LEARNING_RATE, _VECTOR_LEARNING_RATE, _DECAY = 5e-3, 5e-4, 0.01
# A round is an epoch, but within these numbers of steps.
_FEWEST_STEPS, _MOST_STEPS = 10, 400
_MOST_ROUNDS, _PATIENCE, _LEAST_GAIN = 40, 2, 0.002


@dataclass(frozen=True)
class Fitting:
    lessons: Shelf
    layers: int
    seed: int
    device: str

    def fit(
        self, taught: Sequence[int], held_out: Sequence[int] = (), rounds: int = _MOST_ROUNDS
    ) -> tuple[Weights, int]:
        """The network, and its number of rounds. It stops once the loss on any `held_out` lessons stops falling."""
        sample = [self.lessons[number] for number in taught[:_SAMPLE]]
        schema = survey((self.lessons[number] for number in tracked(taught, "Counting")), sample)
        steps = int(np.clip(ceil(len(taught) / _BATCH), _FEWEST_STEPS, _MOST_STEPS))
        with seeded_torch(self.seed) as torch, one_thread(torch):
            from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

            from .network import Network, batch_of

            device = best_device(torch, self.device)

            def batch(numbers: Sequence[int], were_surveyed: bool) -> Any:
                return batch_of([self.lessons[number] for number in numbers], schema, were_surveyed).to(device)

            network = Network(schema, self.layers).to(device)
            # The running mean of the weights is steadier than their last state.
            mean = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 1.5 / steps))
            optimizer, batches = _optimizer(torch, network), self._batches(taught)
            best, lowest = _parameters(network), inf
            best_round = last_gain = 0
            for number in range(1, rounds + 1):
                for _, numbers in zip(tracked(range(steps), f"Round {number}"), islice(batches, steps), strict=True):
                    optimizer.zero_grad()
                    network.loss(batch(numbers, True)).backward()
                    torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
                    optimizer.step()
                    mean.update_parameters(network)
                with torch.no_grad():
                    losses = [float(mean.module.loss(batch(each, False))) for each in chunked(held_out, _BATCH)]
                loss = sum(losses) / len(losses) if losses else -number
                if loss < lowest:
                    last_gain = number if loss < lowest - _LEAST_GAIN else last_gain
                    best, lowest, best_round = _parameters(mean.module), loss, number
                if number - last_gain >= _PATIENCE:
                    break
        return Weights(schema, self.layers, best), best_round

    def _batches(self, taught: Sequence[int]) -> Iterator[list[int]]:
        random = np.random.default_rng(self.seed)
        while True:
            yield from chunked(random.permutation(taught).tolist(), _BATCH)


def _optimizer(torch: Any, network: Any) -> Any:
    """A word's vector learns slowly, or it would soon remember the documents that have the word."""
    others = [each for name, each in network.named_parameters() if not name.startswith("vectors.")]
    groups = [{"params": others}, {"params": network.vectors.parameters(), "lr": _VECTOR_LEARNING_RATE}]
    return torch.optim.AdamW(groups, _LEARNING_RATE, weight_decay=_DECAY, fused=True)


def _parameters(network: Any) -> dict[str, Any]:
    return {name: values.detach().cpu().numpy().copy() for name, values in network.named_parameters()}
