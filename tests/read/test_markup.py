import socket

import pytest

from graphsum.errors import InputError
from graphsum.read import read_bytes

PROSE = [
    "The council agreed to replace every street lamp along the river before the end of the year.",
    "The old sodium lamps use three times as much power as the new ones, and they fail more often.",
    "Work will begin near Harbour Road in March and then move north toward the Old Town Bridge.",
    "Residents will be told a week before the crews arrive, and no street will be dark overnight.",
]
PAGE = f"""<!DOCTYPE html><html><head><title>Town Site</title><style>p {{ color: red }}</style>
<link rel="stylesheet" href="site.css"><script src="site.js">say("All lamps are here.")</script></head>
<body class="sidebar"><nav><p>Go to the home page of this site.</p></nav>
<div><a href="a">News about lamps</a> | <a href="b">Sport</a></div>
<div class="cookie-banner"><p>This site uses cookies to remember you.</p></div>
<article><div class="titlepage"><h1>New lamps<a class="headerlink" href="#x">¶</a></h1></div>
<p>{PROSE[0].replace("street lamp", "street <b>lamp</b>")}<sup><a href="#1">[1]</a></sup></p>
<pre>lamps.replace(all). Then stop.</pre><p hidden>Nobody sees this sentence.</p><!-- A comment. -->
<table><tr><th>Lamp</th><th>Cost</th></tr><tr><td>Sodium is old.</td><td>120</td></tr></table>
<p>{PROSE[1]}</p><figure><img src="lamp.png"><figcaption>A lamp by the river.</figcaption></figure>
<h2>Schedule</h2><ul><li>{PROSE[2]}</li><li><p>{PROSE[3]}</p></li></ul>
<h2>References</h2><ol><li>Doe, J. (2019). Street lamps. Journal of Light.</li></ol></article>
<aside><p>Read our other stories.</p></aside><footer><p>All rights are reserved.</p></footer></body></html>"""
MARKDOWN = f"""---
title: Front matter is no prose.
---
# New lamps

[![build](badge.svg)](ci) ![A lamp by the river.](lamp.png)

- [Schedule](#schedule)

{PROSE[0].replace("street lamp", "[street](a.html) **lamp**")}[^1]

```python
lamps.replace(all)  # Then stop.
```

| Lamp | Cost |
|---|---|
| Sodium is old. | 120 |

> [!NOTE]
> {PROSE[1].replace("sodium", "`sodium`")}

<!-- A comment. -->

$$
a = b.
$$

Schedule
--------

1. {PROSE[2]}
2. {PROSE[3]}

[^1]: A footnote.
"""


def sentences(markup, name="a.html"):
    return read_bytes(markup.encode(), name).sentence_texts


@pytest.mark.parametrize(("markup", "name"), [(PAGE, "a.HTML"), (PAGE, "-"), (MARKDOWN, "a.md")], ids=range(3))
def test_only_prose_is_ranked_and_the_rest_is_kept(markup, name, main_text):
    document = read_bytes(markup.encode(), name)
    assert main_text(document) == PROSE
    assert [section.title for section in document.sections if section.title][:2] == ["New lamps", "Schedule"]
    assert all(text in document.text for text in ("Sodium is old. | 120", "lamps.replace(all)"))
    assert not any(text in document.text for text in ("Nobody sees", "A comment", "All lamps are here"))


def test_nothing_is_fetched(tmp_path):
    (secret := tmp_path / "other.txt").write_text("Text of another file.")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/"
        doctype = f'<!DOCTYPE html SYSTEM "{address}" [<!ENTITY other SYSTEM "{secret.as_uri()}">]>'
        body = f'<p>{PROSE[0]} &other;</p><img src="{address}"><iframe src="{address}"></iframe>'
        found = sentences(f"{doctype}<html><body>{body}</body></html>")
        assert PROSE[0] in found
        assert "another file" not in " ".join(found)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_unmarked_boilerplate_around_an_article_is_not_ranked(main_text):
    article = "".join(f"<p>{line}</p>" for line in PROSE)
    teaser = '<div class="related-posts"><p>You may also like our story about the swimming pool.</p></div>'
    page = f'<html><body><div class="entry-content">{article}</div>{teaser}</body></html>'
    assert main_text(read_bytes(page.encode(), "a.html")) == PROSE


@pytest.mark.parametrize(
    "body",
    [
        f"<table><tr><td><a href=a>Home</a></td><td>{'<br><br>'.join(PROSE)}</td></tr></table>",
        f"<form><div>{'<br>'.join(PROSE)}</div></form>",
        f"<pre>{PROSE[0]}\n\n{PROSE[1]}\n\n{PROSE[2]}\n\n{PROSE[3]}</pre>",
        "<div>" * 500 + "<p>".join(PROSE),
    ],
    ids=["layout table", "line breaks", "preformatted", "unclosed tags"],
)
def test_old_fashioned_pages(body, main_text):
    assert main_text(read_bytes(f"<html><body>{body}</body></html>".encode(), "a.html")) == PROSE


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_chinese_is_unwrapped_whatever_charset_the_page_declares(encoding):
    page = '<html><meta charset="gb2312"><p>县里新建了一座\n  水库。水库可以灌溉三个乡的<b>农田</b>。</p></html>'
    found = read_bytes(page.encode(encoding), "a.html").sentence_texts
    assert found == ["县里新建了一座水库。", "水库可以灌溉三个乡的农田。"]


def test_a_page_that_a_script_fills_says_so():
    with pytest.raises(InputError, match="holds no prose"):
        sentences("<html><script>draw()</script></html>")


def test_a_file_that_is_mostly_code_says_so():
    (warning,) = read_bytes(("It runs.\n\n```\n" + "total += lamps[n];\n" * 50).encode(), "a.md").warnings
    assert warning.startswith("99% of the text is tables, code")


def test_a_tag_named_in_markdown_prose_swallows_nothing():
    found = sentences(f"Put it in a <script> or <title> element.\n\n{PROSE[0]}", "a.md")
    assert found[-1] == PROSE[0]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_raised_and_struck_figures_do_not_change_a_number(name):
    markup = "<p>It holds 10<sup>6</sup> tonnes.<sup>1,2</sup> The 4<sup>th</sup> costs <s>$20</s> $10.</p>"
    assert read_bytes(markup.encode(), name).sentence_texts == ["It holds 10⁶ tonnes.¹,²", "The 4th costs $10."]


def test_markdown_tasks_lose_their_boxes():
    assert read_bytes(b"- [x] Ship ~~two~~ one.\n- [ ] Rest.", "a.md").sentence_texts == ["Ship one.", "Rest."]


@pytest.mark.parametrize(("opening", "name"), [("<div>", "a.html"), ("> ", "a.md")])
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(opening, name):
    assert sentences(opening * 2000 + PROSE[0], name) == PROSE[:1]
    with pytest.raises(InputError, match="nested too deeply"):
        sentences(opening * 2100 + PROSE[0], name)
