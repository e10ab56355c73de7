"""Writing files whole or not at all, and never over a file that is someone else's."""

import hashlib
import json
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from fairfight.common.errors import InputError

PAGE = "index.html"
# Lists what fairfight wrote here, with each file's hash.
MANIFEST = ".fairfight-report.json"


def check_folder(folder: Path, names: Iterable[str] = (PAGE,)) -> None:
    """Refuse a folder in which writing these files would fail, or destroy someone's work."""
    with _writing(folder):
        whole = Path(os.path.abspath(folder))  # noqa: PTH100 (`resolve` would hide a dead link)
        nearest = next(path for path in (whole, *whole.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise InputError(f"cannot write to {folder}: {nearest} is a file, not a folder")
        ours = _manifest(folder)
        for name in names:
            if os.path.lexists(folder / name) and name not in ours:
                raise InputError(
                    f"{folder / name} was not written by fairfight; move it, or use another folder"
                )
            _check_replaceable(folder / name)
        _check_replaceable(folder / MANIFEST)
        _try_writing(nearest, whole.relative_to(nearest) / PAGE)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    check_folder(folder, files)
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        stale = [
            path
            for path in folder.iterdir()
            if path.name not in files and _is_ours_unchanged(path, _manifest(folder))
        ]
        manifest = json.dumps({name: _hash(content) for name, content in files.items()}, indent=1)
        # The manifest goes first, so that it covers whatever a killed process leaves.
        _replace_all(folder, {MANIFEST: manifest.encode(), **files})
        for path in stale:
            path.unlink()


def check_file(path: Path, file_types: Sequence[str]) -> str:
    """The type of file that the path asks for, if it can be written there."""
    file_type = path.suffix.lower()[1:]
    if file_type not in file_types:
        endings = ", ".join(f".{each}" for each in file_types)
        raise InputError(f"cannot write to {path}: its name must end in one of {endings}")
    with _writing(path):
        if not path.parent.is_dir():
            raise InputError(f"cannot write to {path}: its folder does not exist")
        _check_replaceable(path)
        _try_writing(path.parent, Path(path.name))
    return file_type


def _check_replaceable(path: Path) -> None:
    with _writing(path):
        if path.is_file():
            path.open("r+b").close()  # it may be read-only, or on Windows open in a spreadsheet
        elif path.exists():
            kind = "a folder" if path.is_dir() else "a device or a pipe"
            raise InputError(f"cannot write to {path}: it is {kind}, not a file")


def _try_writing(folder: Path, name: Path) -> None:
    """Permissions tell nothing of a full disk, a network share or a name that is too long."""
    with _aside(folder) as aside:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        with (aside / name).open("wb") as file:
            file.write(bytes(4096))


@contextmanager
def _aside(folder: Path) -> Iterator[Path]:
    # On Windows, `tempfile` tries name after name in a folder that it may not write to.
    (aside := folder / f".fairfight-{secrets.token_hex(8)}").mkdir()
    try:
        yield aside
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def write_file(path: Path, content: bytes) -> None:
    with _writing(path):
        _replace_all(path.parent, {path.name: content})


def _replace_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Everything is written aside first; if moving it in is cut short, the old files go back."""
    with _aside(folder) as aside:
        new, old = aside / "new", aside / "old"
        new.mkdir()
        old.mkdir()
        for name, content in files.items():
            (new / name).write_bytes(content)
            if os.path.lexists(folder / name):
                shutil.copy2(folder / name, old / name, follow_symlinks=False)
        try:
            for name in files:
                (new / name).replace(folder / name)
        except BaseException:
            for name in (name for name in files if not (new / name).exists()):
                if os.path.lexists(old / name):
                    (old / name).replace(folder / name)
                else:
                    (folder / name).unlink()
            raise


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror or error}") from None


def _manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, IsADirectoryError, ValueError, TypeError):
        return {}  # then no file counts as ours


def _is_ours_unchanged(path: Path, ours: Mapping[str, str]) -> bool:
    return path.name in ours and path.is_file() and _hash(path.read_bytes()) == ours[path.name]


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
