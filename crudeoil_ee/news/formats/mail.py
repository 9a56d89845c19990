"""Reads e-mail: one message, or a mailbox of them."""

import email
import email.policy
import io
import mailbox
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from crudeoil_ee.errors import UserError
from crudeoil_ee.news.columns import for_fixed_names, record_of
from crudeoil_ee.news.inputs import member_of
from crudeoil_ee.news.markup import parse_html, text_of
from crudeoil_ee.news.options import ReadOptions
from crudeoil_ee.news.records import Item
from crudeoil_ee.news.source import Source

# The parser of headers fails in these ways on some damage.
_DAMAGE = (LookupError, ValueError, OverflowError, AttributeError, TypeError, RecursionError)


def read(source: Source, options: ReadOptions) -> Iterator[Item | Source]:
    if not source.head.startswith(b"From "):
        yield from _read_message(source.whole(), None, source, options)
        return
    with closing(mailbox.mbox(source.path, create=False)) as box:
        for number, key in enumerate(box.iterkeys(), 1):
            source.share = number / len(box)
            content = box.get_bytes(key).replace(b"\n>From ", b"\nFrom ")
            yield from _read_message(content, f"message {number}", source, options)


def _read_message(
    content: bytes, place: str | None, source: Source, options: ReadOptions
) -> Iterator[Item | Source]:
    try:
        message = email.message_from_bytes(
            content.removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default
        )
        parts = list(_shown_parts(message))
        texts = [_text(part) for part in parts if _is_body(part)]
        attached = [(part.get_filename(), _attachment(part)) for part in parts if _is_file(part)]
        fields = {
            "title": str(message.get("subject", "")),
            "text": "\n\n".join(filter(None, texts)),
            # As it is written: the parsed header would take a zone that it does not know for UTC.
            "date": next((v for k, v in message.raw_items() if k.lower() == "date"), None),
            "id": str(message.get("message-id", "")).strip("<> ")
            or (None if place else source.stem),
            **{name: str(message[name]) for name in ("from", "to") if name in message},
        }
    except (UserError, *_DAMAGE) as error:
        yield source.refuse(place, f"not a message that can be read ({error})")
        return
    if fields["text"] or fields["title"] or not attached:
        yield record_of(fields, place, for_fixed_names(options))
    for name, data in attached:
        inner = f"{place}/" if place else ""
        yield from member_of(source, f"{inner}{name or 'attachment'}", partial(io.BytesIO, data))


def _shown_parts(part: Any) -> Iterator[Any]:
    """Of alternatives, the last is the richest; its plain twin is often a stub."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    inner = [list(_shown_parts(one)) for one in part.iter_parts()]
    if part.get_content_subtype() == "alternative":
        inner = [parts for parts in inner if any(_is_body(p) and _text(p) for p in parts)][-1:]
    for parts in inner:
        yield from parts


def _is_body(part: Any) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _is_file(part: Any) -> bool:
    """Logos and signatures are a part of the message's dress."""
    is_dress = part.get_content_maintype() == "image" or "signature" in part.get_content_subtype()
    return not _is_body(part) and not is_dress


def _text(part: Any) -> str:
    # Without a charset it should be ASCII, and is mostly UTF-8.
    text = part.get_payload(decode=True).decode(part.get_content_charset("utf-8"), "replace")
    if part.get_content_subtype() == "html":
        return text_of(parse_html(text))
    return text.replace("\r\n", "\n").strip()


def _attachment(part: Any) -> bytes:
    if part.get_content_type() == "message/rfc822":
        return b"MIME-Version: 1.0\n" + part.get_payload(0).as_bytes()
    return part.get_payload(decode=True) or b""
