"""Whether ONNX Runtime would pay: the same model and the same batches, in float32."""

from collections.abc import Sequence

import numpy as np
from huggingface_hub import hf_hub_download

from graphsum import Document
from graphsum.embed import Transformer
from graphsum.embed.pretrained import Pretrained
from graphsum.text import Floats

from ..output import duration, print_table
from ..process import run_python
from .timing import Timer, repeated, warm


def beside_onnx(timer: Timer) -> None:
    import onnxruntime

    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    session = onnxruntime.InferenceSession(path)

    class OnOnnx(Transformer):
        def _pool(self, pretrained: Pretrained, rows: Sequence[list[int]], skips: Sequence[int]) -> Floats:
            ids = np.array([row + [0] * (len(rows[0]) - len(row)) for row in rows])
            mask = (ids > 0).astype(np.int64)
            states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
            return (states * mask[..., None].astype(np.float32)).sum(axis=1) / mask.sum(axis=1, keepdims=True)

    reports = timer.inputs["English report"]
    reports = reports._replace(texts=reports.texts[:8])
    rows = [["Runtime", "Encoding a report", "Starting and loading the model"]]
    for name, encoder, start in (
        ("torch", Transformer(precision="float32"), "import graphsum.embed as e; e.Transformer().encode_texts(['a'])"),
        ("ONNX Runtime", OnOnnx(), f"import onnxruntime; onnxruntime.InferenceSession({path!r})"),
    ):
        encoding = warm(lambda text, encoder=encoder: encoder.encode([Document.from_text(text)]), reports).seconds
        rows.append([name, duration(encoding), duration(repeated(lambda start=start: run_python("-c", start).seconds))])
    print_table("MiniLM in float32", rows)
