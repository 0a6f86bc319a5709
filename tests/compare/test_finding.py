"""Every file and folder that is handed in is accounted for."""

import os
import struct
import warnings
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest
from pupils import COUNTING, HALVING, notebook, write_files, zipped

from guess.compare import zips
from guess.compare.finding import find_files

pytestmark = pytest.mark.usefixtures("all_that_a_worker_changes")

PHOTO = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"


def find(*arguments):
    """Returns a dict from each row's name to its error or its text, and what was passed over."""
    os.makedirs("unpacked", exist_ok=True)
    found = find_files(list(arguments), os.path.abspath("unpacked"))
    rows = {}
    for entry in found.rows:
        rows[entry.name.replace("\\", "/")] = entry.error or Path(entry.path).read_text("utf-8")
    return rows, [name.replace("\\", "/") for name in found.passed_over]


def in_class(sources):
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
    "Submitted files/Zoë/Guessing/Version 1/s.py": HALVING,
}
PASSED_OVER = {
    "Hal/notes.txt": "I liked it.",
    "Jo/IMG_1.jpg": PHOTO,
    "README.md": "Write this:\n\n    def strategy(low, high):\n",
}
OTHERS = {
    "Hal/tools.py": "def middle(a, b):\n    return (a + b) // 2",
    ".git/hook.py": HALVING,
    "__MACOSX/._ada.py": b"\0",
    "Hal/__pycache__/tools.pyc": b"\0",
    "Hal/env/conda-meta/history": "",
    "Hal/env/lib/os.py": "",
    "Ivy/venv/pyvenv.cfg": "",
    "Ivy/venv/Lib/site-packages/six.py": "",
    "Ivy/empty venv/pyvenv.cfg": "",
}


@pytest.mark.parametrize("argument", ["class", "class.ZIP"])
def test_hand_ins_as_they_come(argument):
    everything = PROGRAMS | PASSED_OVER | OTHERS
    in_class(everything)
    write_files({"class.ZIP": zipped(everything)})
    rows, passed_over = find(argument)
    assert list(rows.items()) == list(PROGRAMS.items())
    assert passed_over == list(PASSED_OVER)


def test_a_pupils_zip_inside_the_classs():
    write_files({"all.zip": zipped({"a.py": HALVING, "Ben/ben.zip": zipped({"s.py": COUNTING})})})
    assert find("all.zip") == ({"a.py": HALVING, "Ben/ben.zip/s.py": COUNTING}, [])


def test_an_empty_folder_or_zip_is_named():
    in_class({"a.py": HALVING, "ben.zip": zipped({})})
    os.mkdir("class/Cy")
    assert find("class")[1] == ["ben.zip", "Cy"]


def test_a_folder_with_no_program_is_an_error_and_its_files_are_named():
    in_class({"photo.jpg": PHOTO})
    assert find("class") == ({"class": "has no .py files in it"}, ["photo.jpg"])


def test_a_file_that_is_asked_for_by_itself_always_gets_a_row():
    write_files({"notes.txt": "Hello", "a.py": HALVING})
    assert find("notes.txt") == ({"notes.txt": "Hello"}, [])
    assert find("*.*") == ({"a.py": HALVING}, ["notes.txt"])


def test_a_file_with_a_strategy_keeps_its_row_though_a_classmate_imports_it():
    in_class({"ada.py": HALVING, "ben.py": "from ada import strategy"})
    assert list(find("class")[0]) == ["ada.py", "ben.py"]


def test_two_files_that_import_each_other_are_not_both_helpers():
    in_class({"a.py": "import b", "b.py": "import a"})
    assert list(find("class")[0]) == ["a.py"]


def test_a_classmates_random_py_is_nobodys_helper():
    in_class({"a.py": "import random\n" + HALVING, "random.py": "print('my game')"})
    assert list(find("class")[0]) == ["a.py", "random.py"]


def test_a_file_that_is_too_large_to_be_a_program_is_passed_over(monkeypatch):
    monkeypatch.setattr("guess.compare.source._MOST_MEGABYTES", 1)
    in_class({"a.py": HALVING, "film.mov": bytes(10**6 + 1)})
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


@pytest.mark.parametrize("second", ["s.py", "S.py"])
def test_two_files_of_one_name_in_a_zip_both_get_a_row(second):
    with warnings.catch_warnings(), zipfile.ZipFile("a.zip", "w") as archive:
        warnings.simplefilter("ignore")
        archive.writestr("s.py", HALVING)
        archive.writestr(second, COUNTING)
    assert find("a.zip")[0] == {f"copy 2/{second}": COUNTING, "s.py": HALVING}


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_that_does_not_say_how_its_names_are_written(encoding):
    name = "Zoë.py".encode(encoding)
    stand_in = "x" * len(name)
    write_files({"a.zip": zipped({stand_in: HALVING}).replace(stand_in.encode(), name)})
    assert list(find("a.zip")[0]) == ["Zoë.py"]


def patched(data, offset, layout, value):
    """Change a field in the zip's list of its files."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


GOOD = zipped({"s.py": HALVING * 50})
REFUSED = {
    "cut short": (GOOD[:-30], "is a zip that is damaged or cut short."),
    "scrambled": (GOOD[:40] + b"\xff" * 20 + GOOD[60:], "is a zip that is damaged"),
    "a web page": (b"<html>Please sign in</html>", "is a zip that is damaged"),
    "locked": (patched(GOOD, 8, "<H", 1), "is locked with a password."),
    "huge": (patched(GOOD, 24, "<I", 10**9 + 1), "is too large: zips may unpack to 1,000 MB"),
    "larger than it says": (patched(GOOD, 24, "<I", 10), "is a zip that is damaged"),
    "bzip2": (patched(GOOD, 10, "<H", zipfile.ZIP_BZIP2), "is packed in an unusual way."),
    "deep": (zipped({"a/" * 31 + "s.py": ""}), "is too deep: a zip's folders may go 30 deep"),
    "a file and a folder": (zipped({"a": "", "a/b/s.py": ""}), "cannot be unpacked: "),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_zip_that_is_refused_spoils_only_its_own_row(kind):
    data, error = REFUSED[kind]
    in_class({"a.py": HALVING, "ben.zip": data})
    rows, _ = find("class")
    assert rows["ben.zip"].startswith(error)
    assert rows["a.py"] == HALVING


def test_zips_are_opened_five_deep():
    data = GOOD
    for _ in range(4):
        data = zipped({"z.zip": data})
    write_files({"five.zip": data, "six.zip": zipped({"z.zip": data})})
    assert list(find("five.zip")[0].values()) == [HALVING * 50]
    assert list(find("six.zip")[0].values()) == ["is too deep: zips are opened only 5 deep"]


def test_the_limits_are_for_all_the_zips_together(monkeypatch):
    monkeypatch.setattr(zips, "MOST_FILES", 3)
    monkeypatch.setattr(zips, "MOST_MEGABYTES", 1)
    large = zipped({"s.py": "#" * 600_000})
    in_class({"a.zip": large, "b.zip": large, "c.zip": zipped(dict.fromkeys("123", ""))})
    rows, _ = find("class")
    assert rows["b.zip"] == "is too large: zips may unpack to 1 MB in all"
    assert rows["c.zip"] == "has too many files: zips may hold 3 in all"


def test_a_list_of_files_that_fills_the_memory(monkeypatch):
    write_files({"a.zip": GOOD})
    monkeypatch.setattr(zipfile, "ZipFile", Mock(side_effect=MemoryError))
    assert find("a.zip")[0] == {"a.zip": "lists more files than there is memory for"}
