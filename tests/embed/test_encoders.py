import logging
import math
import re
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import Stemmer
import torch
import transformers
from sentence_transformers import SentenceTransformer

from graphsum import Document, GraphsumError
from graphsum.embed import Tfidf, Transformer, vector_cache
from graphsum.embed.cache import cached
from graphsum.embed.pretrained import load_pretrained
from graphsum.embed.transformer import ENGLISH_MODEL
from graphsum.graph import as_matrix
from graphsum.text import language_pack


def test_tfidf_equals_the_plain_version(english):
    document = Document.from_text(english)
    stem, stops = Stemmer.Stemmer("en").stemWord, language_pack("en").stop_words
    sentences = (re.findall(r"\w+", text.lower()) for text in document.sentence_texts)
    counts = [Counter(stem(word) for word in words if word not in stops) for words in sentences]
    spread = Counter(word for count in counts for word in count)
    rows = np.array([[c[word] * math.log((1 + len(counts)) / df) for word, df in spread.items()] for c in counts])
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    found = as_matrix(Tfidf().encode([document])[0])
    assert np.allclose((found @ found.T).toarray(), rows @ rows.T)


@pytest.mark.parametrize(("precision", "least"), [("float32", 0.99999), ("auto", 0.999)])
def test_vectors_agree_with_sentence_transformers(english, precision, least):
    document = Document.from_text(english)
    halves = [document.take(np.arange(10)), document.take(np.arange(10, len(document)))]
    found = np.vstack(Transformer(precision=precision).encode(halves))
    expected = SentenceTransformer(ENGLISH_MODEL, device="cpu").encode(document.sentence_texts)
    assert np.vecdot(found, expected).min() >= least


def test_cls_pooling_agrees_with_transformers():
    texts = ["Owls hunt mice.", "Bakers knead dough long before the sun is up."]
    inputs = transformers.AutoTokenizer.from_pretrained(ENGLISH_MODEL)(texts, padding=True, return_tensors="pt")
    expected = transformers.AutoModel.from_pretrained(ENGLISH_MODEL)(**inputs).last_hidden_state[:, 0]
    found = Transformer(pooling="cls", normalize=False, precision="float32").encode_texts(texts)
    assert np.allclose(found, expected.detach().numpy(), atol=1e-4)


def test_a_sentence_past_the_window_is_read_to_its_end():
    owls, bread = "owls hunt mice at night " * 110, "bakers knead the dough " * 130
    both, first, second = Transformer().encode_texts([owls + bread, owls, bread])
    assert min(both @ first, both @ second) > first @ second + 0.3


def test_a_folder_is_a_model_and_loading_it_leaves_the_callers_state_alone(tmp_path, capfd):
    transformers.AutoModel.from_pretrained(ENGLISH_MODEL, add_pooling_layer=False).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(ENGLISH_MODEL).save_pretrained(tmp_path)

    def state():
        levels = [logging.getLogger(name).level for name in (None, "transformers", "huggingface_hub")]
        bars = transformers.utils.logging.is_progress_bar_enabled()
        return torch.get_rng_state().tolist(), torch.get_num_threads(), levels, bars

    before = state()
    capfd.readouterr()
    found = Transformer(str(tmp_path)).encode_texts(["Owls hunt mice."])
    assert (state(), capfd.readouterr().err) == (before, "")
    assert np.array_equal(found, Transformer().encode_texts(["Owls hunt mice."]))
    assert load_pretrained(str(tmp_path)).identity != load_pretrained(ENGLISH_MODEL).identity


def test_the_cache_skips_the_model_but_not_across_settings(tmp_path, monkeypatch):
    encoded, run = [], Transformer._run
    monkeypatch.setattr(Transformer, "_run", lambda *arguments: encoded.extend(arguments[2]) or run(*arguments))
    with vector_cache(tmp_path / "vectors.db"):
        first = Transformer().encode_texts(["Owls hunt.", "Bakers knead."])
    with vector_cache(tmp_path / "vectors.db"):
        again = Transformer().encode_texts(["Bakers knead.", "Rain falls.", "Owls hunt."])
        Transformer(pooling="cls").encode_texts(["Owls hunt."])
    assert np.array_equal(again[[2, 0]], first)
    assert encoded == ["Owls hunt.", "Bakers knead.", "Rain falls.", "Owls hunt."]


def lengths(texts):
    return np.array([[len(text), 1] for text in texts], dtype=np.float32)


def test_concurrent_writers_share_a_cache(tmp_path):
    def work(seed):
        texts = ["x" * size for size in np.random.default_rng(seed).permutation(200).tolist()]
        with vector_cache(tmp_path / "vectors.db"):
            return all(np.array_equal(cached(texts[i::8], "m", lengths), lengths(texts[i::8])) for i in range(8))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))


def test_someone_elses_file_is_not_taken_for_a_cache(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    with sqlite3.connect(tmp_path / "other.db") as other:
        other.execute("CREATE TABLE vectors (name)")
    for path in (tmp_path / "notes.txt", tmp_path / "other.db"):
        before = path.read_bytes()
        with pytest.raises(GraphsumError, match="name another file"), vector_cache(path):
            pass
        assert path.read_bytes() == before
