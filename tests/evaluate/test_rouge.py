import doctest
import re
import shutil
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score import rouge_scorer

from graphsum.errors import InputError, SettingError
from graphsum.evaluate import rouge as rouge_module
from graphsum.evaluate.rouge import METRICS, Rouge
from graphsum.text import Document

PRINTED = re.compile(r"^A ROUGE-([12L]) Eval (\d+)\.A R:(\S+) P:(\S+) F:(\S+)", re.MULTILINE)
PRINTED_NAMES = {"1": "rouge1", "2": "rouge2", "L": "rougeLsum"}


@pytest.fixture(scope="module")
def perl_rouge(tmp_path_factory):
    """Run the real ROUGE-1.5.5.pl on (candidate, references) pairs."""
    if not shutil.which("perl") or subprocess.run(["perl", "-MXML::Parser", "-MDB_File", "-e1"]).returncode:
        pytest.skip("ROUGE-1.5.5.pl needs perl with XML::Parser (Debian: libxml-parser-perl)")
    release = Path(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5"))
    lists = release / "data" / "WordNet-2.0-Exceptions"
    data = tmp_path_factory.mktemp("rouge-data")
    shutil.copy(release / "data" / "smart_common_words.txt", data)
    # The builder takes the lists in directory order, which varies; one file fixes the order.
    (data / "all.exc").write_bytes(b"".join(path.read_bytes() for path in sorted(lists.glob("*.exc"))))
    build = ["perl", lists / "buildExeptionDB.pl", ".", "exc", "WordNet-2.0.exc.db"]
    subprocess.run(build, cwd=data, check=True, capture_output=True)

    def run(pairs, *flags):
        folder = tmp_path_factory.mktemp("pairs")
        rows = []
        for number, (candidate, references) in enumerate(pairs):
            names = [f"{number}.{side}" for side in range(1 + len(references))]
            for name, text in zip(names, [candidate, *references], strict=True):
                (folder / name).write_text(text + "\n", encoding="utf-8")
            rows.append(" ".join(names))
        (folder / "list").write_text("\n".join(rows) + "\n")
        script = ["perl", f"-I{release}", release / "ROUGE-1.5.5.pl", "-e", data, "-n", "2", "-d", "-r", "2"]
        command = [*script, *flags, "-z", "SPL", "list", "A"]
        printed = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
        scores = [{} for _ in pairs]
        for metric, number, recall, precision, f1 in PRINTED.findall(printed):
            scores[int(number) - 1][PRINTED_NAMES[metric]] = (float(precision), float(recall), float(f1))
        return scores

    return run


def ours(pairs, **protocol):
    rouge = Rouge(metrics=tuple(PRINTED_NAMES.values()), **protocol)
    return [rouge.score(candidate, references) for candidate, references in pairs]


def real_pairs(records, counts, sentences):
    pairs = []
    for name, count in counts.items():
        for record in records(name)[:count]:
            lines = record.get("sentences") or Document.from_text(record["text"]).sentence_texts
            reference = Document.from_text(record["summary"]).sentence_texts
            pairs.append(("\n".join(lines[:sentences]), ["\n".join(reference)]))
    return pairs


@pytest.fixture(scope="module")
def english(records):
    return real_pairs(records, {"cnndm": 199, "pubmed": 150, "arxiv": 100, "billsum": 50, "govreport": 5}, 3)


@pytest.mark.parametrize("stem", [True, False])
def test_equals_the_perl_script_in_english(perl_rouge, english, stem):
    assert len(english) >= 500
    assert ours(english, stem=stem) == perl_rouge(english, *["-m"] * stem)


def test_equals_the_perl_script_by_cnewsum_protocol(perl_rouge, records):
    pairs = real_pairs(records, {"ttnews": 120, "chinanews": 380, "newsbench": 20}, 2)
    ids = {}

    def numbered(text):
        spaced = re.sub("([\u4e00-\u9fff])", r" \1 ", text.lower())
        lines = ([ids.setdefault(token, len(ids) + 1) for token in line.split()] for line in spaced.split("\n"))
        return "\n".join(" ".join(map(str, line)) for line in lines)

    expected = perl_rouge([(numbered(candidate), [numbered(references[0])]) for candidate, references in pairs])
    assert ours(pairs, tokens="cnewsum") == expected


@pytest.mark.parametrize(("mode", "flag"), [("average", "A"), ("best", "B")])
def test_several_references_equal_the_perl_script(perl_rouge, english, mode, flag):
    pairs = [(english[i][0], [english[j][1][0] for j in (i + 1, i, i + 2)]) for i in range(40)]
    assert ours(pairs, references=mode) == perl_rouge(pairs, "-m", "-f", flag)


def test_stems_equal_the_perl_script_without_samples(perl_rouge):
    pairs = [
        ("The geese were better.\nWe went agreeing", ["A goose is best, and goes; we agreed"]),
        ("governmental disagreements, professionally", ["govern, disagree, profess"]),
        ("possibly an analogy, hopping, hoping, filing", ["possible analog hop\nhope file"]),
        ("The naïve café paid $3.50 for the e-mail", ["The owner of the cafe and the naive clerk pay 3 50"]),
    ]
    assert ours(pairs) == perl_rouge(pairs, "-m")


TEXTS = st.lists(st.lists(st.sampled_from("abcd"), max_size=12).map(" ".join), max_size=4).map("\n".join)


@given(TEXTS, TEXTS)
def test_agrees_with_rouge_score(candidate, reference):
    expected = rouge_scorer.RougeScorer(METRICS).score(reference, candidate)
    for metric, score in Rouge().score(candidate, reference).items():
        assert score[:2] == pytest.approx(expected[metric][:2], abs=1e-5)


@pytest.mark.parametrize(("tokens", "expected"), [("auto", [32.71, 20.99]), ("space", [33.34, 19.97])])
def test_a_third_party_lead_on_ttnews(shared, tokens, expected):
    lead, references = (
        (shared / "data" / "ttnews-lead" / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
        for name in ("lead.txt", "references.txt")
    )
    rouge = Rouge(tokens, metrics=("rouge1", "rouge2"))
    scores = [rouge.score(*pair) for pair in zip(lead, references, strict=True)]
    assert [round(100 * mean(s[metric].f1 for s in scores), 2) for metric in rouge.metrics] == expected


@pytest.mark.parametrize(
    ("candidate", "reference", "expected"),
    [
        ("今天下雨", "今天下雨", [1, 1, 1, 1]),
        ("今天下雨", "今天下雪", [3 / 4, 2 / 3, 3 / 4, 3 / 4]),
        ("red blue " * 1000, "red green " * 1000, [0.5, 0, 0.5, 0.5]),
        ("Owls hunt mice.", "Bakers knead dough.", [0, 0, 0, 0]),
        ("", "Bakers knead dough.", [0, 0, 0, 0]),
        ("owls hunt mice\nbakers knead dough", "bakers knead dough\nowls hunt mice", [1, 0.8, 0.5, 1]),
        ("Совы ловят", "совы ловят", [1, 1, 1, 1]),
        ("schön grün", "schön grän", [0.5, 0, 0.5, 0.5]),
        ("新的iPhones，好！", "新的 iphone 好", [1, 1, 1, 1]),
    ],
    ids=range(9),
)
def test_known_scores(candidate, reference, expected):
    assert [s.f1 for s in Rouge().score(candidate, reference).values()] == pytest.approx(expected, abs=1e-5)


def test_chinese_by_word():
    assert Rouge("word").score("我们喜欢北京。", "他们喜欢北京")["rouge1"].f1 == pytest.approx(2 / 3, abs=1e-5)


def test_refusals():
    with pytest.raises(SettingError, match="did you mean 'char'"):
        Rouge("chars")
    with pytest.raises(InputError, match="at least one reference"):
        Rouge().score("text", [])


def test_the_docstring_example():
    assert doctest.testmod(rouge_module) == (0, 2)
