"""Reading a roster's bytes, with a limit on the file and on what an archive unpacks to."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairfight.common.errors import InputError

MOST_BYTES = 20_000_000
_LIMIT = f"the limit is {MOST_BYTES // 10**6} MB"


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"the file is too large; {_LIMIT}")
    return content


@contextmanager
def opened_archive(content: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            # For these two methods, zipfile never unpacks more than a member says that it holds.
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members
            ):
                raise zipfile.BadZipFile
            if (size := sum(member.file_size for member in members)) > MOST_BYTES:
                raise InputError(f"it would unpack to {size / 1e6:,.0f} MB, and {_LIMIT}")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(f"it is damaged, has a password, or is no {kind}") from None
