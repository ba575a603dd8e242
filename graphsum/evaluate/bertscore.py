"""BERTScore (Zhang et al. 2020), as the bert-score package computes it by default: no IDF, no rescaling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from graphsum.embed.pretrained import Pretrained, load_pretrained
from graphsum.errors import ModelError, require
from graphsum.graph import normalized
from graphsum.text import Bools, Floats

from .rouge import Score

BERTSCORE = "bertscore"
_MODELS = {"en": "FacebookAI/roberta-large", "zh": "google-bert/bert-base-chinese"}
_OTHER_MODEL = "google-bert/bert-base-multilingual-cased"
# The layers that its authors found to agree best with people.
_LAYERS = {
    "roberta-large": 17,
    "roberta-base": 10,
    "bert-base-chinese": 8,
    "bert-base-uncased": 9,
    "bert-base-multilingual-cased": 9,
    "distilbert-base-uncased": 5,
}

_Tokens = tuple[Floats, Bools]
"""A unit vector for each token, and which tokens are text rather than the model's marks."""


@dataclass(frozen=True)
class BertScore:
    model: str | None = None
    """A name on the hub, or a folder. By default bert-score's choice for the language."""
    layer: int | None = None
    precision: Literal["float32", "auto"] = "float32"
    """With "auto", bfloat16 where the hardware has it: faster, and different in the third decimal."""

    def __post_init__(self) -> None:
        self._model_for("en")

    def _model_for(self, language: str) -> tuple[str, int]:
        model = self.model or _MODELS.get(language, _OTHER_MODEL)
        layer = _LAYERS.get(model.rpartition("/")[2], -1) if self.layer is None else self.layer
        require(layer >= 0, f"BERTScore needs a layer of {model}; give --bertscore-layer, from 0")
        return model, layer

    def signature(self, languages: Iterable[str]) -> str:
        models = sorted({"{}@L{}".format(*self._model_for(language)) for language in languages})
        return f"bertscore:{'+'.join(models)},no-idf,{self.precision}"

    def score(self, candidates: Sequence[str], references: Sequence[str], language: str = "en") -> list[Score]:
        """Score each summary of one document. Of several references, the best of each measure counts."""
        model, layer = self._model_for(language)
        try:
            pretrained = load_pretrained(model, precision=self.precision, use="tokens")
        except ModelError as error:
            remedy = "check the name and the network, or give another --bertscore-model"
            raise ModelError(f"BERTScore {str(error).rpartition('; ')[0]}; {remedy}") from error
        depth = pretrained.network.config.num_hidden_layers
        require(layer <= depth, f"{model} has {depth} layers; give a lower --bertscore-layer")
        tokens = {text: _embed(pretrained, layer, text) for text in {*candidates, *references}}
        return [
            Score(*np.max([_match(tokens[ours], tokens[theirs]) for theirs in references], axis=0).tolist())
            for ours in candidates
        ]


def _embed(pretrained: Pretrained, layer: int, text: str) -> _Tokens:
    """The tokens that fit the model's window; like bert-score, it does not see the rest."""
    import torch

    text = text.strip().replace("\n", " ").encode(errors="replace").decode()
    # Byte-level tokenizers (RoBERTa) take a word without a space before it for a word's tail.
    is_byte_level = type(pretrained.tokenizer.pre_tokenizer).__name__ == "ByteLevel"
    encoding = pretrained.tokenizer.encode(" " + text if text and is_byte_level else text)
    ids = torch.tensor([encoding.ids or [pretrained.padding_id]], device=pretrained.network.device)
    with torch.inference_mode():
        states = pretrained.network(input_ids=ids, output_hidden_states=True).hidden_states[layer][0]
    return normalized(states.float().cpu().numpy()), np.array(encoding.special_tokens_mask) == 0


def _match(candidate: _Tokens, reference: _Tokens) -> Score:
    """Each token takes its most similar counterpart."""
    (ours, our_words), (theirs, their_words) = candidate, reference
    if not (our_words.any() and their_words.any()):
        return Score(0.0, 0.0, 0.0)
    cosines = ours @ theirs.T
    precision, recall = cosines.max(axis=1)[our_words].mean(), cosines.max(axis=0)[their_words].mean()
    return Score(precision, recall, 2 * precision * recall / (precision + recall))
