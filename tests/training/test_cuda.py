"""What runs on a GPU gives what the CPU gives."""

from functools import partial

import numpy as np
import pytest
import torch

import graphsum
from graphsum.embed import Transformer
from graphsum.embed.cross_encoder import CROSS_ENCODERS, answer_logits
from graphsum.embed.pretrained import load_pretrained
from graphsum.embed.transformer import ENGLISH_MODEL
from graphsum.evaluate import BertScore

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
ON_CPU = Transformer(device="cpu", precision="float32")


@pytest.fixture
def sentences(english):
    return [*graphsum.Document.from_text(english).sentence_texts, english * 3]


@pytest.mark.parametrize(("precision", "least"), [("float32", 0.99999), ("auto", 0.998)])
def test_the_encoder_takes_the_gpu_and_keeps_its_vectors(sentences, precision, least):
    encoder = Transformer(precision=precision)
    assert encoder.pretrained_for("en").network.device.type == "cuda"
    assert np.vecdot(encoder.encode_texts(sentences), ON_CPU.encode_texts(sentences)).min() > least


def test_the_cross_encoder_keeps_its_scores(sentences):
    here, there = (
        answer_logits(CROSS_ENCODERS["en"], like, "What did it cost?", sentences)
        for like in (ON_CPU, Transformer(device="cuda:0", precision="float32"))
    )
    assert there == pytest.approx(here, abs=0.01)


@pytest.mark.parametrize("method", ["hybrid", "c2f-far", "hge", "c2f-hge", "pacsum", "far"])
def test_a_method_keeps_its_summary(english, method):
    here, there = (
        graphsum.summarize(english, graphsum.load_method(method, {"device": device, "precision": "float32"})).text
        for device in ("cpu", "cuda")
    )
    assert here == there


def test_bertscore_keeps_its_score(sentences, monkeypatch):
    score = partial(BertScore(ENGLISH_MODEL, layer=5).score, sentences[:3], sentences[3:4])
    there = score()
    monkeypatch.setattr("graphsum.evaluate.bertscore.load_pretrained", partial(load_pretrained, device="cpu"))
    assert np.array(there) == pytest.approx(np.array(score()), abs=1e-4)


def test_a_ranker_learns_on_the_gpu(toy, quick):
    torch.cuda.reset_peak_memory_stats()
    training = graphsum.train(toy.records(60), **quick)
    assert torch.cuda.max_memory_allocated() > torch.cuda.memory_allocated()
    assert toy.share_found(training.method, toy.records(20, seed=1)) > 0.9


def test_adapting_is_seeded_and_spares_the_callers_generator(toy, tmp_path, sentences):
    texts, vectors = [record["text"] for record in toy.records(40)], []
    for run, seed in enumerate((0, 0, 1)):
        torch.cuda.manual_seed(run)
        state = torch.cuda.get_rng_state()
        graphsum.train_encoder(texts, tmp_path / str(run), steps=5, seed=seed)
        assert torch.equal(torch.cuda.get_rng_state(), state)
        vectors.append(Transformer(str(tmp_path / str(run)), precision="float32").encode_texts(sentences))
    assert np.abs(vectors[0] - vectors[1]).max() < 1e-4 < np.abs(vectors[0] - vectors[2]).max()
