"""Loading a Hugging Face model once per process, quietly, on the best device and number format."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Literal

from graphsum.errors import ModelError, import_extra
from graphsum.runtime.progress import progress_is_shown

from .devices import best_device
from .model_files import MODULES, model_folder
from .published import Published, pooled

CPU_BATCH_TOKENS = 1024
_REMEDY = "set model= to a sentence encoder's name or folder, or set encoder=tfidf to use no model"
_PAIRS_REMEDY = "set cross_encoder= to a reranker's name or folder, or to none"
_LOCAL = {"local_files_only": True, "trust_remote_code": False}
Use = Literal["sentences", "tokens", "pairs"]
_loading = threading.Lock()


@dataclass(frozen=True)
class Pretrained:
    tokenizer: Any
    """A `tokenizers.Tokenizer` that puts what exceeds the model's window into `overflowing`."""
    network: Any
    padding_id: int
    published: Published
    identity: str
    """Changes whenever the model's files or their number format do."""

    def states(self, rows: Sequence[list[int]]) -> tuple[Any, Any]:
        """The last layer's float32 vectors for rows of token ids, the longest first, and which are not padding."""
        import torch

        width, device = len(rows[0]), self.network.device
        ids = torch.tensor([row + [self.padding_id] * (width - len(row)) for row in rows], device=device)
        is_token = torch.arange(width, device=device) < torch.tensor([[len(row)] for row in rows], device=device)
        return self.network(input_ids=ids, attention_mask=is_token.long()).last_hidden_state.float(), is_token


def load_pretrained(
    name: str, revision: str | None = None, device: str = "auto", precision: str = "auto", use: Use = "sentences"
) -> Pretrained:
    """Load a model from the hub or a folder. Code that comes with a model is never run.

    For "tokens" it is the bare network, whatever sentence-transformers would put around it. For "pairs" it is a
    classifier of two texts.
    """
    with _loading:
        return _load(name, revision, device, precision, use)


def trainable(name: str, device: str) -> Pretrained:
    """A copy of its own in float32, which nothing else shares."""
    with _loading:
        pretrained = _open(name, None, device, "float32", "sentences")
    if json.loads((pretrained.published.network_folder / "config.json").read_bytes()).get("is_encoder_decoder"):
        raise ModelError(f"the model {name!r} has a decoder, and cannot be adapted; name an encoder such as BERT")
    return pretrained


def batches(descending_lengths: Sequence[int], budget: int) -> Iterator[slice]:
    first = 0
    while first < len(descending_lengths):
        size = max(1, budget // descending_lengths[first])
        yield slice(first, first + size)
        first += size


def encodable(text: str) -> str:
    """A tokenizer refuses lone surrogates, which JSON can carry."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=4)
def _load(name: str, revision: str | None, device: str, precision: str, use: Use) -> Pretrained:
    pretrained, torch = _open(name, revision, device, precision, use), import_extra("torch", "neural")
    network = pretrained.network
    if network.device.type == "cpu" and (network.dtype == torch.float32 or _has_bfloat16(torch, "cpu")):
        _speed_up_on_cpu(torch, network)
    return pretrained


def _open(name: str, revision: str | None, device: str, precision: str, use: Use) -> Pretrained:
    torch = import_extra("torch", "neural")
    transformers = import_extra("transformers", "neural")
    device = best_device(torch, device)
    if precision == "auto":
        precision = "bfloat16" if _has_bfloat16(torch, device) else "float32"
    remedy = _PAIRS_REMEDY if use == "pairs" else _REMEDY
    with (
        _failing_as(f"cannot load the model {name!r}", f"check the name and the network, or {remedy}"),
        quiet(transformers, bars=progress_is_shown()),
    ):
        folder = model_folder(name, revision)
    # A checkpoint without a pooler has one drawn at random, from the caller's generator.
    with _failing_as(f"cannot use the model {name!r}", remedy), quiet(transformers), torch.random.fork_rng([]):
        published = Published.read(folder) if use == "sentences" else Published(folder, folder)
        loader = transformers.AutoModelForSequenceClassification if use == "pairs" else transformers.AutoModel
        network = _network(loader, published.network_folder, getattr(torch, precision))
        tokenizer, padding_id = _tokenizer(transformers, published, network.config)
        if use != "pairs":
            _try_out(torch, tokenizer, network, published)
    with _failing_as(f"cannot use the device {device!r}", "set device=cpu"):
        network = network.to(device)
    return Pretrained(tokenizer, network, padding_id, published, f"{name} {_version(name, folder)} {precision}")


@contextmanager
def _failing_as(failure: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub, the network, each file format and each architecture raise their own kinds
        raise ModelError(f"{failure} ({_first_sentence(error)}); {remedy}") from error


def _network(loader: Any, folder: Path, dtype: Any) -> Any:
    network, report = loader.from_pretrained(folder, dtype=dtype, output_loading_info=True, **_LOCAL)
    # transformers fills what a checkpoint lacks with random numbers. These two parts are never run.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith(("pooler.", "decoder."))):
        raise ValueError(f"its checkpoint lacks {len(missing)} of the network's weights, such as {missing[0]}")
    return (network.get_encoder() if network.config.is_encoder_decoder else network).eval()


def _tokenizer(transformers: Any, published: Published, config: Any) -> tuple[Any, int]:
    from tokenizers import normalizers

    tokenizer = transformers.AutoTokenizer.from_pretrained(published.network_folder, **_LOCAL)
    # Without its files, transformers builds a tokenizer that maps every word to "unknown".
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer files")
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise ValueError("it has only a slow tokenizer, and no tokenizer.json")
    if (positions := getattr(config, "max_position_embeddings", 512)) <= 0:
        raise ValueError("it states no window of tokens")
    windowed = tokenizer.backend_tokenizer
    windowed.no_padding()
    # RoBERTa's first two positions are reserved, and its tokenizer may not say so.
    windowed.enable_truncation(min(published.window or tokenizer.model_max_length, positions - positions % 8))
    if published.lower_case:
        windowed.normalizer = normalizers.Sequence([normalizers.Lowercase(), *filter(None, [windowed.normalizer])])
    return windowed, tokenizer.pad_token_id or 0


def _try_out(torch: Any, tokenizer: Any, network: Any, published: Published) -> None:
    """Many architectures load, and then want other inputs or give no vector for each token."""
    ids = torch.tensor([tokenizer.encode("a test").ids])
    with torch.inference_mode():
        output = network(input_ids=ids, attention_mask=torch.ones_like(ids))
        if (states := getattr(output, "last_hidden_state", None)) is None:
            raise ValueError("it gives no vector for each token")
        vector = torch.cat([pooled(mode, states.float(), ids >= 0) for mode in published.pooling], dim=1)
        for layer in published.head:
            vector = layer(vector)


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
                _use_onednn(torch, layer)


def _use_onednn(torch: Any, layer: Any) -> None:
    """These operators are private. In a torch that lacks or has changed them, the layer stays as it is."""
    with suppress(AttributeError, RuntimeError, TypeError):
        weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.data, CPU_BATCH_TOKENS)
        forward = partial(_onednn_linear, torch, weight, None if layer.bias is None else layer.bias.data)
        forward(layer.weight.data[:1])
        layer.forward = forward


def _onednn_linear(torch: Any, weight: Any, bias: Any, inputs: Any) -> Any:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def _has_bfloat16(torch: Any, device: str) -> bool:
    """Whether bfloat16 runs in hardware. Emulated, it is slower than float32."""
    if device.startswith("cuda"):
        return bool(torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _version(name: str, folder: Path) -> str:
    if not Path(name).is_dir():
        # The hub keeps a model's files in a folder named after their commit, which may hold only some of them.
        return f"{folder.name} {(folder / MODULES).is_file()}"
    files = sorted(path for path in (*folder.glob("*"), *folder.glob("[0-9]*/*")) if path.is_file())
    return repr([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files])


def _first_sentence(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].split(". ")[0].rstrip(".")[:200]


@contextmanager
def quiet(transformers: Any, bars: bool = False) -> Iterator[None]:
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
