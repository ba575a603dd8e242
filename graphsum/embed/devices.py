"""Where torch runs, and its random state while it trains."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from graphsum.errors import SettingError, import_extra, require

# torch's generator is global, so it is borrowed for one training at a time.
_generator = threading.RLock()


def best_device(torch: Any, device: str) -> str:
    """A GPU for "auto", if there is one."""
    if device == "auto":
        return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    return device


def check_training(device: str, seed: int) -> None:
    require(isinstance(seed, Integral) and 0 <= int(seed) < 2**32, "seed must be a whole number from 0 to 4294967295")
    torch = import_extra("torch", "neural")
    try:
        torch.zeros(1, device=best_device(torch, device)).cpu()
    except Exception as error:  # each backend raises its own kind
        raise SettingError(f"cannot use the device {device!r}; choose cpu") from error


@contextmanager
def seeded_torch(seed: int, device: str = "cpu") -> Iterator[Any]:
    """torch, with gradients on. The caller's random state, on the CPU and on a CUDA `device`, comes back afterwards."""
    torch = import_extra("torch", "neural")
    place = torch.device(best_device(torch, device))
    gpus = [place] if place.type == "cuda" else []
    with _generator, torch.random.fork_rng(gpus), torch.inference_mode(False), torch.enable_grad():
        torch.default_generator.manual_seed(int(seed) % 2**64)
        for gpu in gpus:
            torch.cuda.set_rng_state(torch.Generator(gpu).manual_seed(int(seed)).get_state(), gpu)
        yield torch


@contextmanager
def one_thread(torch: Any) -> Iterator[None]:
    """For many small steps. Threads wait for each other at every one, which on a busy machine is ten times as slow."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
