"""The folder that holds a model. Given a folder, transformers asks the hub nothing, and starts no conversion there."""

import warnings
from pathlib import Path

from graphsum.errors import GraphsumWarning

MODULES = "modules.json"
"""The file that marks a sentence-transformers model."""
_SETTINGS = ["*.json", "*.txt", "*.model"]
_EXPORTS = ["onnx/*", "openvino/*", "coreml/*"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_DAY = 86_400


def bound_hub_timeout() -> None:
    """A mirror's users may set it to years, to mean "never". The hub's client then overflows before it connects."""
    from huggingface_hub import constants

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _DAY)


def model_folder(name: str, revision: str | None) -> Path:
    """`name` itself, its copy in the hub's cache, or a fresh download."""
    if Path(name).is_dir():
        return Path(name).resolve()
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not (isinstance(config, str) and _is_whole(folder := Path(config).parent)):
        return _download(name, revision)
    # transformers fetches file by file and notes what the hub lacks, but never asks for the pooling's files.
    is_partial = (folder.parent.parent / ".no_exist" / folder.name).is_dir()
    if is_partial and try_to_load_from_cache(name, MODULES, revision=folder.name) is None:
        _complete(name, folder.name)
    return folder


def _is_whole(folder: Path) -> bool:
    return all(any(any(folder.glob(pattern)) for pattern in kind) for kind in (_WEIGHTS, _VOCABULARIES))


def _download(name: str, revision: str | None) -> Path:
    """The weights come last, so that a download which was cut short is not taken for whole."""
    from huggingface_hub import snapshot_download

    bound_hub_timeout()
    folder = Path(snapshot_download(name, revision=revision, allow_patterns=_SETTINGS, ignore_patterns=_EXPORTS))
    for inside in ("[0-9]*/", ""):  # the numbered folders hold the layers after the pooling
        for weights in _WEIGHTS:
            if not any(any(folder.glob(inside + form)) for form in _WEIGHTS):
                snapshot_download(name, revision=folder.name, allow_patterns=inside + weights, ignore_patterns=_EXPORTS)
    return folder


def _complete(name: str, commit: str) -> None:
    from huggingface_hub import errors, hf_hub_download

    try:
        _download(name, commit)
        hf_hub_download(name, MODULES, revision=commit)
    except errors.RemoteEntryNotFoundError:
        pass
    except Exception:  # the hub and the network raise their own kinds
        message = f"the hub cannot be reached to learn how {name!r} pools its tokens; unless set, the mean is used"
        warnings.warn(message, GraphsumWarning, stacklevel=1)
