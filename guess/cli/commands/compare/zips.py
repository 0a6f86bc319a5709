"""Unpacks zips member by member, so that one pupil's odd hand-in costs nobody else a score."""

import mimetypes
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter, defaultdict

from guess.cli.commands.compare.hand_ins import Item, Parts, is_environment, is_left_out
from guess.compare.source import TOO_LARGE, most_megabytes

# The limits are for all the zips together. Each may take half of what is left, so that no zip can
# use up what the others need.
MOST_MEGABYTES = 2_000
MOST_FILES = 40_000
MOST_ZIPS_DEEP = 5
MOST_FOLDERS_DEEP = 30

_LOCKED = 0x1  # The format's own flag.
# zipfile unpacks these a little at a time. With the others, a tiny file could fill the memory.
_USUAL_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)
_FIT_FOR_ANY_DISK = re.compile(r"(?i)(?!(con|prn|aux|nul|com\d|lpt\d)\b)[\w ,()'.-]*[\w)]")
_LONGEST_NAME = 200
_CANNOT_UNPACK = "it cannot be unpacked: {}"


class Unpacker:
    """Unpacks into `folder`."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._bytes_left = MOST_MEGABYTES * 10**6
        self._files_left = MOST_FILES

    def unpack(self, path: str, zips_around_it: int) -> list[Item]:
        if zips_around_it >= MOST_ZIPS_DEEP:
            return [Item((), error=f"it is too deep: zips are opened only {MOST_ZIPS_DEEP} deep.")]
        try:
            with zipfile.ZipFile(path) as archive:
                return self._unpack_members(archive)
        except _DAMAGE:
            return [Item((), error="it is a zip that is damaged or cut short. Get it again.")]
        except MemoryError:
            return [Item((), error="it lists more files than there is memory for.")]
        except OSError as error:
            return [Item((), error=_CANNOT_UNPACK.format(error.strerror))]

    def _unpack_members(self, archive: zipfile.ZipFile) -> list[Item]:
        members, items = _sort_out(archive)
        items += self._refuse_what_is_too_much(members)
        folders: dict[Parts, str] = {(): tempfile.mkdtemp(dir=self._folder)}
        for parts, member in members.items():
            try:
                items.append(Item(parts, _unpack_member(archive, member, parts, folders)))
            except _DAMAGE:
                items.append(Item(parts, error="it is damaged in the zip. Get it again."))
            except OSError as error:
                items.append(Item(parts, error=_CANNOT_UNPACK.format(error.strerror)))
        items.sort(key=lambda item: [part.casefold() for part in item.parts])
        return items or [Item(("",))]

    def _refuse_what_is_too_much(self, members: dict[Parts, zipfile.ZipInfo]) -> list[Item]:
        """Take the heaviest folders out of `members`. zipfile unpacks no more than one claims."""
        most_bytes = self._bytes_left // 2
        most_files = self._files_left // 2
        limits = f"a zip may unpack to {most_bytes // 10**6:,} MB and {most_files:,} files"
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
            # The deepest folder with a quarter of it all is to blame. That may be the whole zip.
            heavy = max((one for one in weights if 4 * weights[one] > weights[()]), key=len)
            refused.append(Item(heavy, error=f"it is too large: {limits}."))
            for parts in list(members):
                if parts[: len(heavy)] == heavy:
                    del members[parts]


def _sort_out(archive: zipfile.ZipFile) -> tuple[dict[Parts, zipfile.ZipInfo], list[Item]]:
    """The members that a row could need, and an Item for each other one that is to be named."""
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
            if is_left_out(name, names_in[parts[:depth]]):
                parts = (*parts[:depth], "")  # Its folder is still there, even if empty.
                break
        if parts[-1] == "" and is_environment(names_in[parts[:-1]]):
            continue
        uses[parts] += 1
        if uses[parts] > 1 and parts[-1] != "":
            parts = (f"copy {uses[parts]}", *parts)
        error = _why_refused(member, parts)
        if parts[-1] == "" or not _could_be_needed(parts[-1], member.file_size):
            items[parts] = Item(parts)
        elif error:
            items[parts] = Item(parts, error=error)
        else:
            members[parts] = member
    return members, list(items.values())


def _parts_of(member: zipfile.ZipInfo) -> Parts:
    name = member.filename
    try:
        name = name.encode("cp437").decode("utf-8")  # A Mac writes UTF-8 without saying so.
    except UnicodeError:
        pass
    *folders, last = name.replace("\\", "/").split("/")  # Some tools on Windows write backslashes.
    return (*[folder for folder in folders if folder not in ("", ".", "..")], last)


def _could_be_needed(name: str, size: int) -> bool:
    """A file of any other kind may be a program under an odd name, or data that one reads."""
    if name.lower().endswith((".py", ".ipynb", ".zip")):
        return True
    kind = mimetypes.types_map.get(os.path.splitext(name)[1].lower(), "")
    return size <= most_megabytes(name) * 10**6 and not kind.startswith(("image", "video", "audio"))


def _why_refused(member: zipfile.ZipInfo, parts: Parts) -> str:
    most = most_megabytes(parts[-1])
    if member.file_size > most * 10**6 and not parts[-1].lower().endswith(".zip"):
        return TOO_LARGE.format(most)
    if len(parts) - 1 > MOST_FOLDERS_DEEP:
        return f"it is too deep: a zip's folders may go {MOST_FOLDERS_DEEP} deep."
    if member.flag_bits & _LOCKED:
        return "it is locked with a password. Unzip it by hand."
    if member.compress_type not in _USUAL_COMPRESSION:
        return "it is packed in an unusual way. Unzip it by hand."
    return ""


def _unpack_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, parts: Parts, folders: dict[Parts, str]
) -> str:
    """Return its path. `folders` has the path of each folder that has been made."""
    for depth in range(1, len(parts)):
        if parts[:depth] not in folders:
            folder = _free_path(folders[parts[: depth - 1]], parts[depth - 1])
            os.mkdir(folder)
            folders[parts[:depth]] = folder
    path = _free_path(folders[parts[:-1]], parts[-1])
    with archive.open(member) as packed, open(path, "xb") as file:
        shutil.copyfileobj(packed, file)
    return path


def _free_path(folder: str, name: str) -> str:
    """A name that the disk would refuse, or take for another, gets a stand-in with its ending."""
    path = os.path.join(folder, name)
    is_fit = len(name.encode()) <= _LONGEST_NAME and _FIT_FOR_ANY_DISK.fullmatch(name)
    if is_fit and not os.path.lexists(path):
        return path
    ending = re.sub(r"[^\w.]|\.$", "_", name[-30:])
    return os.path.join(folder, os.urandom(6).hex() + ending)
