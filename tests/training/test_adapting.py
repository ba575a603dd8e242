import random

import datasets
import numpy as np
import pandas as pd
import pytest
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

import graphsum
from graphsum import GraphsumError
from graphsum.embed import Transformer
from graphsum.embed.transformer import ENGLISH_MODEL

TOPICS = [
    "owl nest wing egg",
    "bread oven flour cake",
    "river boat fish bank",
    "plane pilot sky jet",
    "coal mine dust pit",
]


def texts(count, seed=0):
    """Model-written. A text keeps to one topic, and each sentence has one word of it."""
    lots = random.Random(seed)
    return [
        " ".join(f"We saw the {word} there." for word in lots.sample(lots.choice(TOPICS).split(), 4))
        for _ in range(count)
    ]


@pytest.fixture(scope="module")
def untaught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    config = transformers.BertConfig(hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32)
    transformers.BertModel(config).save_pretrained(folder / "bare")
    transformers.AutoTokenizer.from_pretrained(ENGLISH_MODEL).save_pretrained(folder / "bare")
    parts = [modules.Transformer(str(folder / "bare")), modules.Pooling(16, "mean"), modules.Dense(16, 12)]
    SentenceTransformer(modules=parts).save(str(folder / "whole"))
    return folder


@pytest.mark.parametrize("kind", ["bare", "whole"])
def test_neighbours_draw_together_in_a_model_that_others_can_load(untaught, tmp_path, kind):
    folder, sentences = tmp_path / "adapted", [f"We saw the {word} there." for word in " ".join(TOPICS).split()]
    before = Transformer(str(untaught / kind)).encode_texts(sentences)
    report = graphsum.train_encoder(texts(401), folder, str(untaught / kind), learning_rate=0.01)
    assert report.after > report.before + 0.1 and report.documents == 401
    vectors = Transformer(str(folder), precision="float32").encode_texts(sentences)
    nearest = (vectors @ vectors.T).argsort(axis=1)[:, -2]
    assert np.mean(nearest // 4 == np.arange(20) // 4) > 0.9
    assert SentenceTransformer(str(folder)).encode(sentences, normalize_embeddings=True) == pytest.approx(
        vectors, abs=1e-4
    )
    assert np.array_equal(Transformer(str(untaught / kind)).encode_texts(sentences), before)


def test_the_command_adapts_minilm_on_a_folder_of_files(cli, tmp_path):
    (tmp_path / "notes").mkdir()
    for number, text in enumerate(texts(12)):
        (tmp_path / "notes" / f"{number}.txt").write_text(text)
    done = cli("train", "notes", "--encoder", "-o", "adapted", cwd=tmp_path)
    assert done.returncode == 0 and done.stdout.endswith("--set model=adapted\n"), done.stderr
    old, new = (Transformer(model).encode_texts(["Owls hunt."])[0] for model in (None, str(tmp_path / "adapted")))
    assert 0.9 < old @ new < 1 - 1e-6
    assert graphsum.summarize(texts(1)[0], "c2f-far", settings={"model": str(tmp_path / "adapted")}).text
    again = cli("train", "notes", "--encoder", "-o", "adapted", cwd=tmp_path)
    assert again.returncode == 1 and "already holds" in again.stderr


def test_a_frame_and_a_saved_data_set_are_corpora_too(untaught, tmp_path):
    frame = pd.DataFrame({"text": texts(12)})
    datasets.DatasetDict(
        train=datasets.Dataset.from_pandas(frame), test=datasets.Dataset.from_pandas(frame[:2])
    ).save_to_disk(tmp_path / "saved")
    for number, data in enumerate((frame, tmp_path / "saved")):
        assert graphsum.train_encoder(data, tmp_path / str(number), str(untaught / "bare")).documents == 12


def test_too_few_documents_are_refused(tmp_path):
    with pytest.raises(GraphsumError, match="needs 10 documents"):
        graphsum.train_encoder(texts(3), tmp_path / "adapted")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [["--steps", 5], ["--encoder", "--words", 50]])
def test_an_option_of_the_other_kind_of_training_is_refused(cli, options):
    done = cli("train", "data.jsonl", "-o", "model", *options)
    assert done.returncode == 2 and "has no effect" in done.stderr
