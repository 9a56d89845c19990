import errno
import os

import pytest

from crudeoil_ee.errors import UserError
from crudeoil_ee.outputs.atomic import atomic_path, check_output


def test_a_failed_write_leaves_the_earlier_file_and_names_it(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("earlier")
    with pytest.raises(OSError) as failure, atomic_path(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert failure.value.filename == str(path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "earlier")]


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    path, link = tmp_path / "a.csv", tmp_path / "latest.csv"
    path.touch(0o600)
    link.symlink_to(path)
    with atomic_path(link) as draft:
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_known_under_another_name(tmp_path, link):
    (tmp_path / "in").touch()
    link(tmp_path / "in", tmp_path / "out")
    with pytest.raises(UserError, match="also an input"):
        check_output(tmp_path / "out", [str(tmp_path / "in")])
