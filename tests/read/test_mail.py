import mailbox
from email.message import EmailMessage

import pytest

import graphsum
from graphsum.errors import InputError
from graphsum.read import read_bytes

OWN = ["The launch moves to Monday because the parts are late.", "From now on the café takes all deliveries."]
QUOTED = "Can we still launch on Friday as we planned?"


def message(body, sender="Anna <anna@example.org>", subject="Re: Launch", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, subject
    mail.set_content(body, **options)
    return mail


def prose(data, name="a.eml"):
    document = read_bytes(data, name)
    return [each.text for each, weight in zip(document.sentences, document.prose_weights(), strict=True) if weight == 1]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(
    "options", [{"cte": "base64"}, {"cte": "quoted-printable", "charset": "iso-8859-1"}, {"cte": "8bit"}], ids=range(3)
)
@pytest.mark.parametrize(
    "ending",
    [
        f"On 3 May 2026, Ben wrote:\n> {QUOTED}",
        f"Thanks,\nAnna\n\n-----Original Message-----\nFrom: Ben\nSent: Monday\n\n{QUOTED}",
        "-- \nAnna works in the town hall.",
    ],
    ids=["quoted", "below a rule", "signature"],
)
def test_only_the_writers_own_words_are_prose(ending, options, line_end):
    data = bytes(message("\n\n".join([*OWN, ending]), **options)).replace(b"\n", line_end)
    assert prose(data) == OWN


def test_an_html_message_is_told_by_its_content():
    body = f'<p>{OWN[0]}</p><div>{OWN[1]}</div><blockquote type="cite">{QUOTED}</blockquote>'
    assert prose(bytes(message(body, subtype="html")), "-") == OWN


@pytest.mark.parametrize("subject", ["Fwd: Launch", "[EXTERNAL] FW: Launch"])
def test_what_is_forwarded_is_the_message(subject):
    assert prose(bytes(message(f"> {QUOTED}", subject=subject))) == [QUOTED]


def test_a_stub_gives_way_to_the_html_part():
    mail = message("Your program does not show HTML.")
    mail.add_alternative("<p>".join(OWN), subtype="html")
    assert prose(bytes(mail)) == OWN


def test_a_rule_between_paragraphs_opens_no_signature():
    assert set(OWN) <= set(prose(bytes(message("\n\n--\n\n".join(OWN)))))


def test_an_attachment_is_named():
    mail = message(OWN[0])
    mail.add_attachment(b"%PDF", "application", "pdf", filename="plan.pdf")
    assert read_bytes(bytes(mail), "a.eml").warnings == ("attachments were not read: plan.pdf",)


def test_a_thread_names_its_writers(tmp_path):
    box = mailbox.mbox(path := tmp_path / "thread.mbox")
    box.add(message(QUOTED, "Ben <ben@example.org>", "Launch"))
    box.add(message("\n\n".join([f"> {QUOTED}", *OWN]), cte="8bit"))
    box.close()
    assert [section.title for section in graphsum.Document.from_file(path).sections] == ["Launch"]
    summary = graphsum.summarize(path, sentences=3)
    assert [(each.speaker, each.text) for each in summary.sentences] == [("Ben", QUOTED), *(("Anna", x) for x in OWN)]


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: b"\x00\x01 no headers", "damaged"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5000 + b"Deep.", "nested too deeply"),
        (lambda: b"From a@example.org Mon May 3 10:00:00 2026\nTo: b\n\nHi.\n\n" * 100_001, "100,000 messages"),
    ],
)
def test_unreadable_mail_says_why(make, text):
    with pytest.raises(InputError, match=text):
        read_bytes(make(), "a.mbox")


@pytest.mark.parametrize(
    ("last", "name"), [("The launch is now on the first of May", "Anna"), ("发布会改期，请提前到场", "张伟")]
)
def test_a_last_sentence_with_no_stop_is_no_signature(last, name):
    assert prose(bytes(message(f"{last}\n\n{name}"))) == [last]
