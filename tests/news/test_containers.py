"""Archives and e-mail, which hold other files."""

import io
import tarfile
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from crudeoil_ee.errors import UserError
from crudeoil_ee.news import limits
from tests.news.builders import as_word


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def tarred(files):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return content.getvalue()


@pytest.mark.parametrize("name", ["a.zip", "a.tgz", "unnamed"])
@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_read_like_a_folder_and_nothing_is_unpacked_beside_it(read, pack, name):
    files = {
        "../a.txt": b"first",
        "__MACOSX/._a.txt": b"no",
        "b.csv": b"left,right\n1,2\n",
        "c.png": b"\x89PNG",
        "word/d.docx": as_word(["second"]),
        "word/e.zip": zipped({"f": b"third"}),
    }
    reading = read(name, pack(files))
    assert reading.texts == ["first", "second", "third"]
    assert reading.documents[2].source == f"{name}/word/e.zip/f"
    assert [refusal.file for refusal in reading.refusals] == [f"{name}/b.csv", f"{name}/c.png"]
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_given_format_is_that_of_the_files_in_an_archive(read):
    assert read("a.zip", zipped({"a.txt": b"Oil\nGas\n"}), format="lines").texts == ["Oil", "Gas"]


def test_the_limit_on_unpacking_counts_every_level_together(read, monkeypatch):
    monkeypatch.setattr(limits, "_FREELY_UNPACKED", 1_000_000)
    inner = zipped({"a.txt": b" " * 400_000})
    with pytest.raises(UserError, match="unpacks to over"):
        read("a.zip", zipped({f"{number}.zip": inner for number in range(5)}))


def test_archives_are_opened_only_so_deep(read):
    content = zipped({"a.txt": b"Oil fell"})
    for _ in range(limits.MAX_NESTING):
        content = zipped({"a.zip": content})
    assert "which is the limit" in read("a.zip", content).refused[0][1]


def test_a_link_in_an_archive_is_not_followed(read):
    Path("private.txt").write_text("hidden words")
    Path("link.txt").symlink_to(Path("private.txt").absolute())
    with tarfile.open("a.tar", "w") as archive:
        archive.add("link.txt")
    reading = read("a.tar")
    assert (reading.texts, reading.refused[0][0]) == ([], "link.txt")


def test_a_zip_that_is_another_kind_of_document_is_named(read):
    with pytest.raises(UserError, match="PowerPoint"):
        read("a.bin", zipped({"ppt/presentation.xml": b"<a/>", "[Content_Types].xml": b"<a/>"}))


def message(subject, text):
    mail = EmailMessage()
    mail["Subject"], mail["Date"] = subject, "Tue, 15 Oct 2024 10:32:00 -0000"
    mail.set_content(text, charset="iso-8859-1")
    return mail


def test_a_message_gives_what_its_reader_sees_and_then_its_attachments(read):
    mail = message("Öl wrap", "View this in a browser")
    mail.add_alternative('<p style="display: none">Oil</p><p>Brent fell.</p>', subtype="html")
    mail.add_attachment(b"logo", maintype="image", subtype="png", filename="logo.png")
    mail.add_attachment("text\nGas rose\n", subtype="csv", filename="wire.csv")
    mail.add_attachment(message("Forwarded", "Gold fell £2."))
    reading = read("unnamed", mail.as_bytes())
    assert reading.texts == ["Öl wrap\n\nBrent fell.", "Gas rose", "Forwarded\n\nGold fell £2."]
    assert (reading.dates[0], reading.refused) == ("2024-10-15T10:32:00+00:00", [])


def test_a_messages_unknown_zone_is_not_taken_for_utc(read):
    reading = read("a.eml", "Subject: Oil\nDate: Tue, 15 Oct 2024 10:32:00 IST\n\nIt fell.")
    assert (reading.dates, len(reading.warnings)) == (["2024-10-15"], 1)


def test_a_mailbox_gives_each_message(read):
    mails = (message(subject, "It fell.").as_bytes() for subject in ("Oil", "Gas"))
    content = b"".join(b"From desk Tue Oct 15 10:32:00 2024\n" + mail + b"\n" for mail in mails)
    assert read("a.mbox", content).texts == ["Oil\n\nIt fell.", "Gas\n\nIt fell."]
