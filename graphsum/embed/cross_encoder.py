"""How well a passage answers a question, by a model that reads the two together."""

from collections.abc import Sequence

import numpy as np

from graphsum.text import Floats

from .pretrained import batches, encodable, load_pretrained
from .transformer import Transformer

CROSS_ENCODERS = {"en": "cross-encoder/ms-marco-MiniLM-L6-v2"}
# A window holds both, and the tokenizer would cut either.
_LONGEST_QUESTION, _LONGEST_PASSAGE = 600, 1200


def answer_logits(model: str, like: Transformer, question: str, passages: Sequence[str]) -> Floats:
    """One for each passage. The model runs on the device, and in the precision, of the encoder `like`."""
    pretrained = load_pretrained(model, None, like.device, like.precision, "pairs")
    import torch

    question = encodable(question[:_LONGEST_QUESTION])
    pairs = pretrained.tokenizer.encode_batch_fast(
        [(question, encodable(each[:_LONGEST_PASSAGE])) for each in passages]
    )
    order = np.argsort([-len(pair) for pair in pairs], kind="stable")
    logits = np.zeros(len(pairs))
    for batch in batches([len(pairs[at]) for at in order], like.tokens_per_batch(pretrained)):
        rows = [pairs[at] for at in order[batch]]
        width = len(rows[0])
        for row in rows:
            row.pad(width, pad_id=pretrained.padding_id)
        inputs = {"input_ids": "ids", "attention_mask": "attention_mask"}
        if getattr(pretrained.network.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = "type_ids"
        tensors = {
            name: torch.tensor([getattr(row, field) for row in rows], device=pretrained.network.device)
            for name, field in inputs.items()
        }
        with torch.inference_mode():
            logits[order[batch]] = pretrained.network(**tensors).logits[:, -1].float().cpu().numpy()
    return logits
