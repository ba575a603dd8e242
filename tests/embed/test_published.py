"""Models are run as their authors published them, or refused in one line."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer import modules

from graphsum import GraphsumError
from graphsum.embed import Transformer, vector_cache
from graphsum.embed.cache import cached
from graphsum.embed.pretrained import load_pretrained
from graphsum.embed.transformer import ENGLISH_MODEL

TEXTS = ["Owls hunt mice.", "Bakers knead dough long before the sun is up.", "Rain"]
SMALL = {"vocab_size": 30522, "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


def saved(folder, network):
    network.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(ENGLISH_MODEL).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    torch.manual_seed(0)
    config = transformers.BertConfig(**SMALL, intermediate_size=32, initializer_range=0.5)
    return saved(tmp_path_factory.mktemp("bert"), transformers.BertModel(config))


def encoded(folder, **settings):
    return Transformer(str(folder), precision="float32", **settings).encode_texts(TEXTS)


@pytest.mark.parametrize("include_prompt", [True, False])
@pytest.mark.parametrize(
    "pooling", ["cls", "max", "mean", "mean_sqrt_len_tokens", "weightedmean", "lasttoken", ("cls", "max")], ids=str
)
def test_pooling_layers_and_the_default_prompt_agree_with_the_library(bert, tmp_path, pooling, include_prompt):
    pool = modules.Pooling(16, pooling, include_prompt=include_prompt)
    width = pool.get_embedding_dimension()
    head = [modules.Dense(width, 8, use_residual=True), modules.Normalize(), modules.LayerNorm(8), modules.Dense(8, 6)]
    model = SentenceTransformer(
        modules=[modules.Transformer(str(bert)), pool, *head],
        prompts={"query": "the query: "},
        default_prompt_name="query",
    )
    model.save(str(tmp_path), safe_serialization=include_prompt)
    assert np.allclose(encoded(tmp_path, normalize=False), model.encode(TEXTS), atol=1e-4)
    assert np.allclose(encoded(tmp_path, normalize=False, prompt=""), model.encode(TEXTS, prompt=""), atol=1e-4)


def test_the_older_files_give_the_pooling_and_the_window(bert, tmp_path):
    SentenceTransformer(modules=[modules.Transformer(str(bert)), modules.Pooling(16)]).save(str(tmp_path))
    pooling = {"word_embedding_dimension": 16, "pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps(pooling))
    (tmp_path / "sentence_bert_config.json").write_text('{"max_seq_length": 24, "do_lower_case": true}')
    assert np.allclose(encoded(tmp_path, normalize=False), SentenceTransformer(str(tmp_path)).encode(TEXTS), atol=1e-4)
    assert len(load_pretrained(str(tmp_path)).tokenizer.encode("owls " * 99).ids) == 24


def test_a_prompt_keeps_its_space_on_the_command_line(cli):
    assert 'prompt = "query: "' in cli("methods", "c2f-far", "--set", "prompt=query: ").stdout


def renamed_keys(folder, bert):
    shutil.copytree(bert, folder)
    weights = load_file(folder / "model.safetensors")
    save_file({f"tower.{name}": value for name, value in weights.items()}, folder / "model.safetensors")


def slow_tokenizer(folder, bert):
    shutil.copytree(bert, folder, ignore=shutil.ignore_patterns("tokenizer*"))
    transformers.ByT5Tokenizer().save_pretrained(folder)


def foreign_module(folder, bert):
    SentenceTransformer(modules=[modules.Transformer(str(bert)), modules.Pooling(16)]).save(str(folder))
    listed = json.loads((folder / "modules.json").read_text())
    (folder / "modules.json").write_text(json.dumps([*listed, {"path": "", "type": "their_code.Dense"}]))


UNUSABLE = {
    "lacks 21 of the network's weights": renamed_keys,
    "slow tokenizer": slow_tokenizer,
    "their_code.Dense": foreign_module,
    "no window": lambda folder, _: saved(
        folder, transformers.XLNetModel(transformers.XLNetConfig(d_model=16, n_layer=1, n_head=2, d_inner=16))
    ),
    "no vector for each token": lambda folder, _: saved(
        folder, transformers.DPRQuestionEncoder(transformers.DPRConfig(**SMALL, intermediate_size=16))
    ),
    "cannot use the model": lambda folder, _: saved(
        folder, transformers.T5EncoderModel(transformers.T5Config(d_model=16, num_layers=1, d_ff=16, num_heads=2))
    ),
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_a_model_that_cannot_be_used_gives_one_line(bert, tmp_path, cause):
    UNUSABLE[cause](tmp_path / "model", bert)
    with pytest.raises(GraphsumError, match=cause) as refusal:
        encoded(tmp_path / "model")
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("option", ["--tokenizer={}", "--set=model={}"])
def test_a_download_works_under_a_timeout_of_years(cli, tmp_path, option):
    chosen = ("--tokens=40",) if "tokenizer" in option else ("--method=pacsum",)
    environment = {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_ETAG_TIMEOUT": "1500000000"}
    done = cli("summarize", option.format(ENGLISH_MODEL), *chosen, stdin="The river rose.", env=environment)
    assert done.stdout == "The river rose.\n", done.stderr


def test_a_cached_model_with_bin_weights_asks_the_hub_nothing(bert, tmp_path, cli):
    requests = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

        do_HEAD = do_POST = do_GET

    repository, commit = tmp_path / "models--someone--old", "a" * 40
    snapshot = shutil.copytree(bert, repository / "snapshots" / commit, ignore=shutil.ignore_patterns("*.safetensors"))
    torch.save(load_file(bert / "model.safetensors"), snapshot / "pytorch_model.bin")
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        done = cli("summarize", "-m", "c2f-far", "--set", "model=someone/old", stdin=TEXTS[0], env=environment)
        hub.shutdown()
    assert (done.stdout, done.stderr, requests) == (TEXTS[0] + "\n", "", [])


def test_a_cache_serves_no_vector_of_another_prompt_or_an_edited_pooling(bert, tmp_path):
    folder = tmp_path / "model"
    SentenceTransformer(modules=[modules.Transformer(str(bert)), modules.Pooling(16)]).save(str(folder))
    with vector_cache(tmp_path / "vectors.db"):
        plain, prompted = encoded(folder), encoded(folder, prompt="query: ")
    assert np.allclose(prompted, encoded(folder, prompt="query: "), atol=1e-5) and not np.allclose(plain, prompted)
    before = load_pretrained(str(folder)).identity
    Path(folder, "1_Pooling/config.json").write_text('{"pooling_mode": "cls"}')
    assert load_pretrained(str(folder), device="cpu").identity != before


def test_an_interrupted_run_keeps_what_it_had_encoded(tmp_path):
    texts, done = [f"{number:0100}" for number in range(1000)], []

    def encode(some, stop_at=None):
        if stop_at and len(done) >= stop_at:
            raise KeyboardInterrupt
        done.extend(some)
        return np.array([[int(text)] for text in some], dtype=np.float32)

    with pytest.raises(KeyboardInterrupt), vector_cache(tmp_path / "vectors.db"):
        cached(texts, "model", lambda some: encode(some, stop_at=500))
    assert len(done) < 600
    with vector_cache(tmp_path / "vectors.db"):
        assert cached(texts, "model", encode).ravel().tolist() == list(range(1000))
    assert sorted(done) == texts


@pytest.mark.parametrize("has", [(), ("_reorder_linear_weight",)])
def test_the_encoder_runs_without_torchs_private_operators(bert, tmp_path, monkeypatch, has):
    expected = encoded(bert)
    monkeypatch.setattr(torch.ops, "mkldnn", SimpleNamespace(**{name: getattr(torch.ops.mkldnn, name) for name in has}))
    monkeypatch.delattr(torch.cpu, "_is_avx512_bf16_supported")
    copy = shutil.copytree(bert, tmp_path / "copy")
    assert Transformer(str(copy)).encode_texts(TEXTS) == pytest.approx(expected, abs=1e-4)
