"""Tests how `guess compare` finds programs in folders and zips, and lists the files it ignores."""

import os
import struct
import sys
import warnings
import zipfile
import zlib
from pathlib import Path
from unittest.mock import Mock

import pytest
from programs import numbers_in
from pupils import COUNTING, HALVING, notebook, odd_zips, write_files, zipped

from guess.cli.commands.compare import zips
from guess.cli.commands.compare.finding import find_files
from guess.compare.source import MOST_MEGABYTES

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

ERROR = "an error"  # transcripts/hand-ins.txt has the words of each.
PHOTO = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"


def find(*arguments):
    """Return a dict from each row's name to its text or ERROR, and a list of the ignored files."""
    found = find_all(*arguments)
    rows = {}
    for entry in found.rows:
        text = ERROR if entry.error else Path(entry.path).read_text("utf-8")
        rows[entry.name.replace("\\", "/")] = text
    return rows, [name.replace("\\", "/") for name in found.ignored]


def find_all(*arguments):
    os.makedirs("unpacked", exist_ok=True)
    return find_files(list(arguments), os.path.abspath("unpacked"))


def in_class(sources):
    """Write these files into a folder called "class"."""
    write_files({f"class/{name}": source for name, source in sources.items()})


PROGRAMS = {
    "ada.py": HALVING,
    "Ben/mine.py.txt": HALVING,
    "Cy/lesson 2.1": "# My work\nimport math\n" + HALVING,
    "Di/Untitled": HALVING,
    "Ed/work.ipynb": notebook(HALVING),
    "Flo/work.json": notebook(HALVING),
    "Gus/game.py": "print('no strategy')",
    "Hal/s.py": "from tools import middle as strategy",
    "Ivy/venv/mine.py": HALVING,
    "Jo/onlinetext.html": "Here:<br>def strategy(a, b):<br>&nbsp;return a",
    "Kit/receipt.txt": "Name: Kit\nSubmission Field:\n" + HALVING,
    "Submitted files/Zoë/Guessing/Version 1/s.py": HALVING,
}
IGNORED = {
    "Hal/IMG_1.jpg": PHOTO,
    "Hal/notes.txt": "I liked it.",
    "README.md": "Write this:\n\n    def strategy(low, high):\n",
}
OTHERS = {
    ".git/hook.py": HALVING,
    "__MACOSX/._ada.py": b"\0",
    "Hal/__pycache__/tools.pyc": b"\0",
    "Hal/env/conda-meta/history": "",
    "Hal/env/lib/os.py": "",
    "Ivy/venv/pyvenv.cfg": "",
    "Ivy/venv/Lib/site-packages/six.py": "",
    "empty venv/pyvenv.cfg": "",
}


@pytest.mark.parametrize("argument", ["class", "class.ZIP"])
def test_programs_are_found_in_every_usual_layout_and_other_files_are_ignored(argument):
    everything = PROGRAMS | IGNORED | OTHERS
    in_class(everything)
    write_files({"class.ZIP": zipped(everything)})
    rows, ignored = find(argument)
    assert list(rows.items()) == list(PROGRAMS.items())
    assert ignored == list(IGNORED)


@pytest.mark.parametrize("argument", ["class", "class.zip"])
def test_an_archive_that_is_not_a_zip_gets_an_error_row(argument):
    archives = {"ada.tar.gz": b"\x1f\x8b\0", "Ben/work.7Z": b"7z\0", "cy.rar": b"Rar!\0"}
    in_class(archives)
    write_files({"class.zip": zipped(archives)})
    assert find(argument) == (dict.fromkeys(archives, ERROR), [])
    assert find("class/cy.rar") == ({"class/cy.rar": ERROR}, [])


def test_a_zip_inside_a_zip_is_opened():
    write_files({"all.zip": zipped({"a.py": HALVING, "Ben/ben.zip": zipped({"s.py": COUNTING})})})
    assert find("all.zip") == ({"a.py": HALVING, "Ben/ben.zip/s.py": COUNTING}, [])


@pytest.mark.parametrize("argument", ["class", "class.zip"])
def test_a_pupils_folder_with_nothing_to_score_gets_a_row(argument):
    hand_ins = {"Ada/s.py": HALVING, "Ada/pictures/a.jpg": PHOTO, "ben.zip": zipped({})}
    hand_ins |= {"Cy/.DS_Store": "", "Di/v1/a.jpg": PHOTO, "Di/v2/a.jpg": PHOTO}
    hand_ins = {f"Handed in/{name}": data for name, data in hand_ins.items()}
    in_class(hand_ins)
    write_files({"class.zip": zipped(hand_ins)})
    rows, ignored = find(argument)
    assert rows == {
        "Handed in/Ada/s.py": HALVING,
        "Handed in/ben.zip": ERROR,
        "Handed in/Cy": ERROR,
        "Handed in/Di": ERROR,
    }
    assert len(ignored) == 3


def test_a_folder_with_no_program_is_an_error_and_its_files_are_named():
    in_class({"photo.jpg": PHOTO})
    assert find("class") == ({"class": ERROR}, ["photo.jpg"])


def test_a_file_that_is_asked_for_by_itself_always_gets_a_row():
    write_files({"notes.txt": "Hello", "a.py": HALVING})
    assert find("notes.txt") == ({"notes.txt": "Hello"}, [])
    assert find("*.*") == ({"a.py": HALVING}, ["notes.txt"])


def test_a_file_that_is_too_large_to_be_a_program_is_ignored():
    in_class({"a.py": HALVING, "film.mov": bytes(MOST_MEGABYTES * 10**6 + 1)})
    assert find("class") == ({"a.py": HALVING}, ["film.mov"])


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_link_in_a_circle_or_a_pipe_does_not_hold_the_search_up():
    in_class({"ada/s.py": HALVING})
    os.symlink("..", "class/ada/up")
    os.symlink("gone", "class/link")
    os.mkfifo("class/pipe")
    assert find("class") == ({"ada/s.py": HALVING}, ["link", "pipe"])


def test_names_in_a_zip_stay_inside_the_temporary_folder(tmp_path):
    names = ["../../up.py", "/root.py", "ada\\s.py", "./"]
    write_files({"a.zip": zipped(dict.fromkeys(names, HALVING))})
    assert list(find("a.zip")[0]) == ["ada/s.py", "root.py", "up.py"]
    assert sorted(os.listdir()) == ["a.zip", "unpacked"]
    assert not (tmp_path.parent / "up.py").exists()


def test_two_files_of_one_name_in_a_zip_both_get_a_row():
    with warnings.catch_warnings(), zipfile.ZipFile("a.zip", "w") as archive:
        warnings.simplefilter("ignore")
        archive.writestr("s.py", HALVING)
        archive.writestr("s.py", COUNTING)
    rows, _ = find("a.zip")
    assert rows.pop("s.py") == HALVING
    assert [(name[-6:], text) for name, text in rows.items()] == [("2/s.py", COUNTING)]


def test_names_that_a_file_system_would_refuse_or_confuse_stay_distinct():
    names = ["Sam/s.py", "sam/s.py", "Sam?.py", "Sam_.py", "ada/s.py", "con.py", "é" * 130 + ".py"]
    hand_ins = {name: f"# {name}" for name in names}
    write_files({"a.zip": zipped({"ada": "", **hand_ins})})
    assert find("a.zip") == (hand_ins, ["ada"])


@pytest.mark.skipif(sys.version_info < (3, 12), reason="zipfile does not read that name yet")
def test_the_unicode_name_that_7_zip_adds():
    member = zipfile.ZipInfo("____.py")
    name = struct.pack("<BI", 1, zlib.crc32(b"____.py")) + "Иван.py".encode()
    member.extra = struct.pack("<HH", 0x7075, len(name)) + name
    write_files({"a.zip": zipped({member: HALVING})})
    assert list(find("a.zip")[0]) == ["Иван.py"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_written(encoding):
    name = "Zoë.py".encode(encoding)
    stand_in = "x" * len(name)
    write_files({"a.zip": zipped({stand_in: HALVING}).replace(stand_in.encode(), name)})
    assert list(find("a.zip")[0]) == ["Zoë.py"]


GOOD = zipped({"s.py": HALVING * 50})


@pytest.mark.parametrize("name", odd_zips({}))
def test_a_faulty_file_in_a_zip_affects_only_its_own_pupils_row(name):
    write_files({name: odd_zips({"Ada/s.py": HALVING})[name]})
    ada, (bens_name, bens_row) = find(name)[0].items()
    assert ada == ("Ada/s.py", HALVING)
    assert (bens_name[:3], bens_row) == ("Ben", ERROR)


def test_a_member_that_the_disk_has_no_room_for(monkeypatch):
    write_files({"a.zip": GOOD})
    monkeypatch.setattr("shutil.copyfileobj", Mock(side_effect=OSError(28, "No space left")))
    (row,) = find_all("a.zip").rows
    assert row.name == "s.py"
    assert "No space left" in row.error


def test_too_many_files_affect_only_their_own_pupils_rows(monkeypatch):
    monkeypatch.setattr(zips, "MOST_FILES", 200)
    hand_ins = {f"all/{name}/s.py": HALVING for name in ("Ada", "Ben", "Cy", "Di")}
    for folder in ("Ben/.git", "Cy/data", "Di"):
        hand_ins |= {f"all/{folder}/{number}.txt": "" for number in range(100)}
    write_files({"class.zip": zipped(hand_ins)})
    assert find("class.zip")[0] == {
        "all/Ada/s.py": HALVING,
        "all/Ben/s.py": HALVING,
        "all/Cy/data": ERROR,
        "all/Cy/s.py": HALVING,
        "all/Di": ERROR,
    }
    errors = [row.error for row in find_all("class.zip").rows if row.error]
    assert [numbers_in(error)[-1] for error in errors] == [100, 100]


@pytest.mark.exhaustive
def test_a_zip_with_too_many_programs_is_refused_and_none_of_it_is_unpacked():
    most = zips.MOST_FILES // 2
    write_files({"a.zip": zipped({f"{number}.py": "" for number in range(most + 1)})})
    (row,) = find_all("a.zip").rows
    assert (row.name, numbers_in(row.error)[-1]) == ("a.zip", most)
    assert list(Path("unpacked").rglob("*.py")) == []


def test_zips_are_opened_only_so_deep():
    data = GOOD
    for _ in range(zips.MOST_ZIPS_DEEP - 1):
        data = zipped({"z.zip": data})
    write_files({"deep.zip": data, "deeper.zip": zipped({"z.zip": data})})
    assert list(find("deep.zip")[0].values()) == [HALVING * 50]
    assert list(find("deeper.zip")[0].values()) == [ERROR]


def test_the_zips_share_one_size_limit_and_no_zip_may_use_all_of_it(monkeypatch):
    monkeypatch.setattr(zips, "MOST_MEGABYTES", 4)
    large = zipped({"s.py": "#" * 2 * 10**6})
    in_class({"a.zip": large, "b.zip": large, "c.zip": GOOD})
    rows, _ = find("class")
    assert list(rows) == ["a.zip/s.py", "b.zip/s.py", "c.zip/s.py"]
    assert numbers_in(find_all("class").rows[1].error)[0] == 1  # The megabytes left for it.
    assert rows["c.zip/s.py"] == HALVING * 50


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [(MemoryError, ""), (OSError(13, "Permission denied"), "Permission denied")],
)
def test_a_zip_that_cannot_be_opened(monkeypatch, trouble, cause):
    write_files({"a.zip": GOOD})
    monkeypatch.setattr(zipfile, "ZipFile", Mock(side_effect=trouble))
    (row,) = find_all("a.zip").rows
    assert (row.name, row.error != "") == ("a.zip", True)
    assert cause in row.error
