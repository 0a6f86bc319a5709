"""Unpacks zip files into a temporary folder, within limits that no class comes near."""

import tempfile
import zipfile
import zlib
from collections import Counter

from guess.decoding import as_text

MOST_MEGABYTES = 1_000
MOST_FILES = 20_000
MOST_ZIPS_DEEP = 5
MOST_FOLDERS_DEEP = 30

_LOCKED = 0x1  # These are the format's own flags.
_NAME_IS_UTF8 = 0x800

# zipfile unpacks these a little at a time. With the others, a tiny file could fill the memory.
_USUAL_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class RefusedZipError(Exception):
    """The text says why a zip was not unpacked."""


class Unpacker:
    """Unpacks into `folder`. The limits on size and count are for all of its zips together."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._bytes_left = MOST_MEGABYTES * 10**6
        self._files_left = MOST_FILES

    def unpack(self, path: str, zips_around_it: int) -> str:
        """Return the new folder. Raises RefusedZipError."""
        if zips_around_it >= MOST_ZIPS_DEEP:
            raise RefusedZipError(f"is too deep: zips are opened only {MOST_ZIPS_DEEP} deep")
        try:
            with zipfile.ZipFile(path) as archive:
                members = _wanted_members(archive)
                self._check(members)
                folder = tempfile.mkdtemp(dir=self._folder)
                archive.extractall(folder, members)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
            raise RefusedZipError("is a zip that is damaged or cut short. Get it again.") from None
        except MemoryError:
            raise RefusedZipError("lists more files than there is memory for") from None
        except OSError as error:
            raise RefusedZipError(f"cannot be unpacked: {error.strerror}") from None
        return folder

    def _check(self, members: list[zipfile.ZipInfo]) -> None:
        """zipfile never unpacks more than the size that a member claims."""
        size = sum(member.file_size for member in members)
        if size > self._bytes_left:
            raise RefusedZipError(f"is too large: zips may unpack to {MOST_MEGABYTES:,} MB in all")
        if len(members) > self._files_left:
            raise RefusedZipError(f"has too many files: zips may hold {MOST_FILES:,} in all")
        if any(member.filename.count("/") > MOST_FOLDERS_DEEP for member in members):
            raise RefusedZipError(f"is too deep: a zip's folders may go {MOST_FOLDERS_DEEP} deep")
        if any(member.flag_bits & _LOCKED for member in members):
            raise RefusedZipError("is locked with a password. Unzip it by hand.")
        if any(member.compress_type not in _USUAL_COMPRESSION for member in members):
            raise RefusedZipError("is packed in an unusual way. Unzip it by hand.")
        self._bytes_left -= size
        self._files_left -= len(members)


def _wanted_members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Each gets a name of its own. Installed packages would only use up the limits."""
    members = []
    uses: Counter[str] = Counter()
    for member in archive.infolist():
        member.filename = _proper_name(member)
        if "/site-packages/" in member.filename:
            continue
        key = member.filename.casefold()
        uses[key] += 1
        if uses[key] > 1 and not member.is_dir():  # It would overwrite another pupil's file.
            member.filename = f"copy {uses[key]}/{member.filename}"
        members.append(member)
    return members


def _proper_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:  # A Mac writes UTF-8 without saying so.
        name = as_text(name.encode("cp437", "replace"), "cp437")
    parts = name.replace("\\", "/").split("/")  # Some tools on Windows write backslashes.
    return "/".join(part for part in parts if part not in (".", "..")).lstrip("/") or "/"
