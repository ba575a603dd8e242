import gzip
import json

import pytest

from graphsum.errors import SettingError
from graphsum.text import Document, detect_language

ENGLISH = "The town opened a new library in March, and the library lends tools as well as books. "
CHINESE = "县里新建了一座水库，水库可以灌溉三个乡的农田。"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", ""),
        ("en", "12 34"),
        ("en", "Owls hunt mice. Rivers carry silt."),
        ("en", "Use plan B or C, e.g. a, b, c, d, e, i, o, u."),
        ("en", "Beijing (北京) and Shanghai (上海) are cities."),
        ("en", CHINESE * 3 + ENGLISH * 60),
        ("zh", ENGLISH * 4 + CHINESE * 100),
        ("zh", "縣裡新建了一座水庫，可以灌溉三個鄉的農田。"),
        ("zh", "使用 apt-get install vim 安装 Debian package"),
        ("zh", "新版本今天发布。The installer is much smaller now. 旧版本仍可下载。"),
        ("zh", "我の日记：今天去了公园，天气很好。"),
        ("ja", "東京都は新しい図書館を三月に開館した。"),
        ("ko", "시는 3월에 새 도서관을 열었다."),
        ("th", "เมืองเปิดห้องสมุดใหม่ในเดือนมีนาคม"),
        ("de", "Die Stadt hat im März eine neue Bibliothek eröffnet. Sie verleiht auch Werkzeuge."),
        ("fr", "La ville a ouvert une nouvelle bibliothèque en mars. Elle prête aussi des outils."),
        ("es", "La ciudad abrió una nueva biblioteca en marzo. También presta herramientas a los vecinos."),
        ("it", "La città ha aperto una nuova biblioteca a marzo. Presta anche attrezzi ai residenti."),
        ("nl", "De stad heeft in maart een nieuwe bibliotheek geopend. Zij leent ook gereedschap uit."),
        ("ro", "Orașul a deschis o bibliotecă nouă în martie și are multe cărți pentru copii."),
        ("uk", "У березні місто відкрило нову бібліотеку, і вона також видає інструменти."),
        ("hi", "गाँव में इस महीने नया अस्पताल खुल गया है।"),
        ("ru", "В марте город открыл новую библиотеку. Она также выдаёт инструменты."),
    ],
    ids=lambda value: value[:12],
)
def test_detects(language, text):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("billsum", "en"),
        ("arxiv", "en"),
        ("cnndm", "en"),
        ("ttnews", "zh"),
        ("chinanews", "zh"),
        ("vcsum", "zh"),
    ],
)
def test_detects_every_real_document(records, name, language):
    texts = (record.get("text") or " ".join(record["sentences"]) for record in records(name))
    assert set(map(detect_language, texts)) == {language}


def test_a_given_language_overrides_and_is_checked():
    assert Document.from_text(ENGLISH, language="zh-TW").language == "zh"
    with pytest.raises(SettingError, match="unknown language 'klingon'"):
        Document.from_text(ENGLISH, language="klingon")


def test_detects_the_languages_of_xlsum(shared):
    with gzip.open(shared / "data/genres/xlsum.jsonl.gz") as lines:
        right = [detect_language(record["text"]) == record["language"] for record in map(json.loads, lines)]
    assert sum(right) >= 0.98 * len(right)


def test_one_languages_rules_leave_another_alone():
    text = "The score stood at 50. Peter walked off."
    assert [len(Document.from_text(text, language)) for language in ("en", "de")] == [2, 1]


def test_a_new_language_is_one_file(cli, tmp_path):
    (tmp_path / "tokipona.py").write_text(
        "from dataclasses import replace\n"
        "from graphsum.text import language_pack\n"
        "PACK = replace(language_pack('general'), code='tok', titles=frozenset({'jn'}), stops='|',\n"
        "               evidence=lambda sample: 9.0 * (' li ' in sample.text))\n"
    )
    (information := tmp_path / "tokipona-1.dist-info").mkdir()
    (information / "METADATA").write_text("Name: tokipona\nVersion: 1\n")
    (information / "entry_points.txt").write_text("[graphsum.languages]\ntok = tokipona:PACK\n")
    text, environment = "Jn. Mali li moku e kili| Ona li lape.", {"PYTHONPATH": str(tmp_path)}
    done = json.loads(cli("summarize", "-m", "lead", "--format", "json", stdin=text, env=environment).stdout)
    assert (done["language"], done["summary"]) == ("tok", "Jn. Mali li moku e kili|")
