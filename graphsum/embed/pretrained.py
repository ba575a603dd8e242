"""Loading a Hugging Face model once per process, quietly, on the best device and number format."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from graphsum.errors import ModelError, import_extra
from graphsum.progress import progress_is_shown

CPU_BATCH_TOKENS = 1024
_loading = threading.Lock()


@dataclass(frozen=True)
class Pretrained:
    tokenizer: Any
    """A `tokenizers.Tokenizer` that puts what exceeds the model's window into `overflowing`."""
    network: Any
    padding_id: int
    identity: str
    """Changes whenever the weights or their number format do."""


def load_pretrained(
    name: str, revision: str | None = None, device: str = "auto", precision: str = "auto"
) -> Pretrained:
    """Load a model from the hub or a folder. Code that comes with a model is never run."""
    with _loading:
        return _load(name, revision, device, precision)


@lru_cache(maxsize=4)
def _load(name: str, revision: str | None, device: str, precision: str) -> Pretrained:
    torch = import_extra("torch", "neural")
    transformers = import_extra("transformers", "neural")
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    if precision == "auto":
        precision = "bfloat16" if _has_bfloat16(torch, device) else "float32"

    def fetch(local_files_only: bool) -> tuple[Any, Any]:
        options = {"revision": revision, "trust_remote_code": False, "local_files_only": local_files_only}
        network = transformers.AutoModel.from_pretrained(name, dtype=getattr(torch, precision), **options)
        return transformers.AutoTokenizer.from_pretrained(name, **options), network

    # A checkpoint without a pooler has one drawn at random, from the caller's generator.
    with torch.random.fork_rng(devices=[]):
        try:
            try:
                # What is on disk is used without asking the hub, which takes seconds, or minutes when offline.
                with _quiet(transformers, bars=False):
                    tokenizer, network = fetch(local_files_only=True)
                    _require_vocabulary(tokenizer)
            except (OSError, ValueError):
                with _quiet(transformers, bars=progress_is_shown()):
                    tokenizer, network = fetch(local_files_only=False)
                    _require_vocabulary(tokenizer)
        except Exception as error:  # the hub, the network and each file format raise their own kinds
            raise ModelError(
                f"cannot load the model {name!r} ({_first_sentence(error)}); check the name and the network, "
                "or set model=FOLDER, or set encoder=tfidf to use no model"
            ) from error
    if network.config.is_encoder_decoder:
        network = network.get_encoder()
    try:
        network = network.to(device).eval()
    except (RuntimeError, AssertionError) as error:
        raise ModelError(f"cannot use the device {device!r} ({_first_sentence(error)}); set device=cpu") from error
    if device == "cpu" and (precision == "float32" or _has_bfloat16(torch, device)):
        _speed_up_on_cpu(torch, network)
    windowed = tokenizer.backend_tokenizer
    windowed.no_padding()
    # RoBERTa's first two positions are reserved, and its tokenizer may not say so.
    positions = getattr(network.config, "max_position_embeddings", 512)
    windowed.enable_truncation(min(tokenizer.model_max_length, positions - positions % 8))
    identity = f"{name} {_weights_version(name, revision)} {precision}"
    return Pretrained(windowed, network, tokenizer.pad_token_id or 0, identity)


def _speed_up_on_cpu(torch: Any, network: Any) -> None:
    """Choose the faster of torch's own kernels. The vectors stay the same, rounding aside."""
    if network.dtype == torch.bfloat16:
        # The fused attention kernel suits long sequences, and sentences are short.
        network.set_attn_implementation("eager")
    if torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        # What torch.compile does, without its wait: lay the weights out for oneDNN once, not in every product.
        # By default float32 would go to MKL, which on AMD runs at half the speed.
        for layer in network.modules():
            if type(layer) is torch.nn.Linear:
                weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.data, CPU_BATCH_TOKENS)
                layer.forward = partial(_onednn_linear, torch, weight, None if layer.bias is None else layer.bias.data)


def _onednn_linear(torch: Any, weight: Any, bias: Any, inputs: Any) -> Any:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def _require_vocabulary(tokenizer: Any) -> None:
    # Without its files, transformers builds a tokenizer that maps every word to "unknown".
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer files")


def _has_bfloat16(torch: Any, device: str) -> bool:
    """Whether bfloat16 runs in hardware. Emulated, it is slower than float32."""
    if device.startswith("cuda"):
        return bool(torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def _weights_version(name: str, revision: str | None) -> str:
    if Path(name).is_dir():
        files = sorted(path for path in Path(name).resolve().iterdir() if path.is_file())
        return repr([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files])
    from huggingface_hub import hf_hub_download

    # The hub keeps a model's files in a folder named after their commit.
    return Path(hf_hub_download(name, "config.json", revision=revision, local_files_only=True)).parent.name


def _first_sentence(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].split(". ")[0].rstrip(".")[:200]


@contextmanager
def _quiet(transformers: Any, bars: bool) -> Iterator[None]:
    """Silence loading reports and retry notices, then give the caller's settings back."""
    import logging

    reports = transformers.utils.logging
    loggers = [reports.get_logger(), logging.getLogger("huggingface_hub")]
    levels = [logger.level for logger in loggers]
    hide_bars = reports.is_progress_bar_enabled() and not bars
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    if hide_bars:
        reports.disable_progress_bar()
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
        if hide_bars:
            reports.enable_progress_bar()
