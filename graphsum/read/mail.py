"""Mail, one message or an mbox: each subject and body. Quoted replies and signatures are set aside."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage, Message

from graphsum.errors import InputError
from graphsum.text import Kind, Language, Passage
from graphsum.text.languages import pack_of
from graphsum.text.layout import columns, ends_sentence, plain_passages, reads_as_prose
from graphsum.text.passage import SLIGHT

from .content import Content, one_line
from .encoding import decode, stated_encoding
from .limits import check_limit

_NEXT_MESSAGE = re.compile(rb"(?:\A|\n\r?\n)From \S+ [^\n]*\d\d:\d\d[^\n]*\n")
_QUOTE = re.compile(r"(?:^(?:[^>\n][^\n]*\d[^\n]*\n)?[^>\n][^\n]*[:：]\s*\n)?(?:^>[^\n]*\n?)+", re.MULTILINE)
# Some programs quote with no ">", below a rule or below the earlier message's headers.
_HEADER = r"[\w*][\w *]{1,14}[:：][^\n]*\n"
_EARLIER_MESSAGE = re.compile(
    rf"""^(?: (?:-{{2,}}\ ?\w[\w\ ]{{2,30}}-{{2,}}|_{{20,}})\s*\n(?:{_HEADER})+
            | (?=[\w*]{{2,10}}[:：][^\n]*@)(?:{_HEADER}){{3,}} )""",
    re.MULTILINE | re.VERBOSE,
)
# Without its space, the mark may be a rule between paragraphs.
_SIGNATURE = re.compile(r"^-- $|^--$(?![\s\S]{0,2000}?[.。]$)", re.MULTILINE)
_FORWARDED = re.compile(r"\s*(?:[\[【][^\]】]*[\]】]\s*)*(?:fwd?|wg|tr|rv|转发|轉寄|転送)\s?[:：]", re.IGNORECASE)
_REPLY_PREFIXES = re.compile(r"^(?:\s*\w{2,3}[:：])+\s*")
_SET_ASIDE = '//blockquote[@type="cite"] | //*[contains(@class, "gmail_quote") or contains(@class, "signature")]'
_LONGEST_SIGN_OFF, _LONGEST_STUB = 60, 500


def read_mail(data: bytes, name: str, encoding: str | None) -> Content:
    data = data.removeprefix(b"\xef\xbb\xbf")
    data = data if b"\n" in data else data.replace(b"\r", b"\n")
    messages = _NEXT_MESSAGE.split(data)[1:] if _NEXT_MESSAGE.match(data) else [data]
    check_limit(name, len(messages), "messages")
    passages: list[Passage] = []
    attachments, subject = [], None
    try:
        for source in messages:
            message = message_from_bytes(
                re.sub(rb"(?m)^>(>*From )", rb"\1", source) if source is not data else source, policy=policy.default
            )
            if not message.keys():
                raise MessageError
            if subject != (subject := _REPLY_PREFIXES.sub("", one_line(str(message.get("subject", ""))))):
                passages.append(Passage(subject, Kind.HEADING, level=1))
            sender = next(
                (each.display_name or each.username for each in getattr(message["from"], "addresses", ())), None
            )
            for passage in _body(message, name, encoding):
                is_spoken = len(messages) > 1 and passage.kind <= Kind.SPEECH
                passages.append(replace(passage, kind=Kind.SPEECH, speaker=sender) if is_spoken else passage)
            attachments += [part.get_filename() or part.get_content_type() for part in message.iter_attachments()]
    except (MessageError, RecursionError, IndexError, AttributeError) as error:
        raise InputError(f"{name} is damaged, nested too deeply, or not a mail message; export it again") from error
    return Content(passages, [f"attachments were not read: {', '.join(attachments[:10])}"] * bool(attachments))


def _text_of(part: Message | None, name: str, encoding: str | None) -> str:
    if part is None:
        return ""
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    return decode(content, name, encoding or stated_encoding(part)).replace("\r\n", "\n")


def _body(message: EmailMessage, name: str, encoding: str | None) -> Iterator[Passage]:
    is_forwarded = _FORWARDED.match(str(message.get("subject", ""))) is not None
    text = _text_of(message.get_body(("plain",)), name, encoding)
    # A newsletter's plain part may only say that there is an HTML one.
    if len(text) < _LONGEST_STUB and (markup := _text_of(message.get_body(("html",)), name, encoding)):
        rich = _html_as_text(markup, name, is_forwarded)
        text = rich if len(rich) > 1.5 * len(text) else text
    own, *earlier = _EARLIER_MESSAGE.split(text)
    if is_forwarded:
        own, earlier = re.sub(r"(?m)^>+ ?", "", "\n\n".join([own, *earlier])), []
    own, *signatures = _SIGNATURE.split(own)
    language = pack_of(own)
    found, start = [], 0
    for quote in _QUOTE.finditer(own):
        found += [*plain_passages(own[start : quote.start()], language), Passage(quote[0], Kind.ASIDE)]
        start = quote.end()
    last = plain_passages(own[start:], language)
    closing = len(last)
    while closing and _may_sign_off(last[closing - 1], language):
        closing -= 1
    for passage in [*found, *last[:closing]]:
        # What looks like a heading in a mail is mostly a name or a title.
        yield replace(
            passage, text=one_line(passage.text), kind=Kind.ASIDE if passage.kind == Kind.HEADING else passage.kind
        )
    yield from (Passage(one_line(each.text), Kind.ASIDE, SLIGHT) for each in last[closing:])
    yield from (Passage(one_line(each), Kind.ASIDE) for each in [*signatures, *earlier])


def _may_sign_off(passage: Passage, language: Language) -> bool:
    """A short line that is no sentence, with its stop or without."""
    text = passage.text
    if passage.kind == Kind.ITEM or columns(text) >= _LONGEST_SIGN_OFF or ends_sentence(text):
        return False
    return "，" not in text[:-1] and not reads_as_prose(text + ".", language)


def _html_as_text(markup: str, name: str, is_forwarded: bool) -> str:
    """As a plain message would have it, so that one set of rules serves."""
    from .html import html_passages, parse

    root = parse(markup, name)
    for element in [] if is_forwarded else root.xpath(_SET_ASIDE):
        element.set("role", "contentinfo")
    lines = ("> " * (each.kind == Kind.ASIDE and not each.doubt) + each.text for each in html_passages(root, False))
    return re.sub(r"(?m)^([\w ]{2,15}[:：].*\n)\n(?=[\w ]{2,15}[:：])", r"\1", "\n\n".join(lines) + "\n")
