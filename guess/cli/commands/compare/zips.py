"""Unpacks zips member by member, so that one bad hand-in does not affect the others."""

import mimetypes
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter, defaultdict

from guess.cli.commands.compare.hand_ins import Item, Parts, is_environment, is_ignored
from guess.compare.source import TOO_LARGE, most_megabytes

# The limits are for all the zips together. Each may take half of what is left, so that no zip can
# use up what the others need.
MOST_MEGABYTES = 2_000
MOST_FILES = 40_000
MOST_ZIPS_DEEP = 5
MOST_FOLDERS_DEEP = 30

_ENCRYPTED = 0x1  # The zip format's flag for a member that needs a password.
# zipfile unpacks these formats a little at a time. In any other format, a tiny file could fill the
# memory.
_USUAL_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ERRORS_FROM_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_PORTABLE_NAME = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d)\b)[\w ,()'.-]*[\w)]")
_LONGEST_NAME = 200
_CANNOT_UNPACK = "This could not be unpacked: {}"


class Unpacker:
    """Unpacks zips into `folder`, within limits on their total size and number of files."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._bytes_left = MOST_MEGABYTES * 10**6
        self._files_left = MOST_FILES

    def unpack(self, path: str, zips_around_it: int) -> list[Item]:
        """Unpack a zip and return its files. A file that cannot be unpacked has an `error`.

        `zips_around_it` is the number of other zips that this one is nested in.
        """
        if zips_around_it >= MOST_ZIPS_DEEP:
            too_deep = f"Zips inside zips are opened only {MOST_ZIPS_DEEP} levels deep."
            return [Item((), error=f"{too_deep} Unzip this one by hand.")]
        try:
            with zipfile.ZipFile(path) as archive:
                return self._unpack_members(archive)
        except _ERRORS_FROM_DAMAGE:
            return [Item((), error="This zip is damaged or incomplete. Download it again.")]
        except MemoryError:
            return [Item((), error="This zip has too many files to fit in memory.")]
        except OSError as error:
            return [Item((), error=_CANNOT_UNPACK.format(error.strerror))]

    def _unpack_members(self, archive: zipfile.ZipFile) -> list[Item]:
        members, items = _select_members(archive)
        items += self._enforce_limits(members)
        folders: dict[Parts, str] = {(): tempfile.mkdtemp(dir=self._folder)}
        for parts, member in members.items():
            try:
                items.append(Item(parts, _unpack_member(archive, member, parts, folders)))
            except _ERRORS_FROM_DAMAGE:
                items.append(Item(parts, error="This file is damaged. Download the zip again."))
            except OSError as error:
                items.append(Item(parts, error=_CANNOT_UNPACK.format(error.strerror)))
        items.sort(key=lambda item: [part.casefold() for part in item.parts])
        return items or [Item(("",))]

    def _enforce_limits(self, members: dict[Parts, zipfile.ZipInfo]) -> list[Item]:
        """Keep an oversized zip from filling the disk, by leaving out its largest folders.

        They are removed from `members`. Return an Item with an error for each one.
        """
        # The sizes can be trusted, because zipfile never unpacks more than a member claims.
        most_bytes = self._bytes_left // 2
        most_files = self._files_left // 2
        refused: list[Item] = []
        while True:
            size = sum(member.file_size for member in members.values())
            if size <= most_bytes and len(members) <= most_files:
                self._bytes_left -= size
                self._files_left -= len(members)
                return refused
            weights: Counter[Parts] = Counter()
            for parts, member in members.items():
                for depth in range(len(parts) + 1):
                    weights[parts[:depth]] += member.file_size if size > most_bytes else 1
            # Remove the deepest folder or file that holds over a quarter of the total. That may be
            # the whole zip.
            heavy = max((one for one in weights if 4 * weights[one] > weights[()]), key=len)
            limit = f"{most_bytes // 10**6:,} MB" if size > most_bytes else f"{most_files:,} files"
            error = (
                f"Unpacking this would take the zip over its limit of {limit}. Unzip it by hand."
            )
            refused.append(Item(heavy, error=error))
            for parts in list(members):
                if parts[: len(heavy)] == heavy:
                    del members[parts]


def _select_members(archive: zipfile.ZipFile) -> tuple[dict[Parts, zipfile.ZipInfo], list[Item]]:
    """Choose which of a zip's files to unpack.

    Return those files, and an Item for each other file that the report must mention.
    """
    named = [(_parts_of(member), member) for member in archive.infolist()]
    names_in: dict[Parts, set[str]] = defaultdict(set)
    for parts, _ in named:
        for depth, name in enumerate(parts[:MOST_FOLDERS_DEEP]):
            names_in[parts[:depth]].add(name)

    members = {}
    items = {}
    uses: Counter[Parts] = Counter()
    for parts, member in named:
        for depth, name in enumerate(parts[:MOST_FOLDERS_DEEP]):
            if is_ignored(name, names_in[parts[:depth]]):
                parts = (*parts[:depth], "")  # Its folder is still there, even if empty.
                break
        if parts[-1] == "" and is_environment(names_in[parts[:-1]]):
            continue
        uses[parts] += 1
        if uses[parts] > 1 and parts[-1] != "":
            parts = (f"copy {uses[parts]}", *parts)
        error = _reason_to_refuse(member, parts)
        if parts[-1] == "" or not _could_be_needed(parts[-1], member.file_size):
            items[parts] = Item(parts)
        elif error:
            items[parts] = Item(parts, error=error)
        else:
            members[parts] = member
    return members, list(items.values())


def _parts_of(member: zipfile.ZipInfo) -> Parts:
    """Split a path in a zip into safe parts, so that unpacking cannot escape its folder."""
    name = member.filename
    try:
        name = name.encode("cp437").decode("utf-8")  # A Mac writes UTF-8 without saying so.
    except UnicodeError:
        pass
    *folders, last = name.replace("\\", "/").split("/")  # Some tools on Windows write backslashes.
    return (*[folder for folder in folders if folder not in ("", ".", "..")], last)


def _could_be_needed(name: str, size: int) -> bool:
    """Return whether a file in a zip is worth unpacking, as a program or its data."""
    if name.lower().endswith((".py", ".ipynb", ".zip")):
        return True
    kind = mimetypes.types_map.get(os.path.splitext(name)[1].lower(), "")
    return size <= most_megabytes(name) * 10**6 and not kind.startswith(("image", "video", "audio"))


def _reason_to_refuse(member: zipfile.ZipInfo, parts: Parts) -> str:
    """Return a message that says why a file in a zip must not be unpacked, or "" if it may be."""
    most = most_megabytes(parts[-1])
    if member.file_size > most * 10**6 and not parts[-1].lower().endswith(".zip"):
        return TOO_LARGE.format(most)
    if len(parts) - 1 > MOST_FOLDERS_DEEP:
        return f"The zip's folders are nested more than {MOST_FOLDERS_DEEP} deep. Unzip it by hand."
    if member.flag_bits & _ENCRYPTED:
        return "This file is locked with a password. Unzip it by hand."
    if member.compress_type not in _USUAL_COMPRESSION:
        return "This file is compressed in an unusual way. Unzip it by hand."
    return ""


def _unpack_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: Parts, folders: dict[Parts, str]
) -> str:
    """Extract one file from a zip and return its path.

    `folders` records the folders that have been created so far.
    """
    for depth in range(1, len(parts)):
        if parts[:depth] not in folders:
            folder = _unused_path(folders[parts[: depth - 1]], parts[depth - 1])
            os.mkdir(folder)
            folders[parts[:depth]] = folder
    path = _unused_path(folders[parts[:-1]], parts[-1])
    with archive.open(member) as packed, open(path, "xb") as file:
        shutil.copyfileobj(packed, file)
    return path


def _unused_path(folder: str, name: str) -> str:
    """Choose a safe path for an unpacked file, so that it cannot overwrite another.

    The file gets a random name if `name` is taken, or is not allowed on some disks.
    """
    path = os.path.join(folder, name)
    is_portable = len(name.encode()) <= _LONGEST_NAME and _PORTABLE_NAME.fullmatch(name)
    if is_portable and not os.path.lexists(path):
        return path
    ending = re.sub(r"[^\w.]|\.$", "_", name[-30:])
    return os.path.join(folder, os.urandom(6).hex() + ending)
