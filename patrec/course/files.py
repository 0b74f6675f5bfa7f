"""Finding and reading the files of a course."""

import re
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from patrec.course.places import Passage
from patrec.errors import PatrecError, quoted
from patrec.lab import Scenario, document
from patrec.lab.data.library import Library
from patrec.lab.scenario import limits
from patrec.lab.scenario.examples import example

BUILT_IN = Path(__file__).parents[1] / "lessons"
LONGEST_LESSON = 100_000
MOST_LESSONS = 200


def catalogue(folders: Iterable[Path] = ()) -> dict[str, Path]:
    """The lessons by name: patrec's, then each folder's. Of two namesakes, the later stays."""
    found: dict[str, Path] = {}
    for folder in dict.fromkeys((BUILT_IN, *folders)):
        paths = [p for p in folder.glob("*.[mM][dD]") if not re.match(r"(?i)[._]|readme\.", p.name)]
        if not 0 < len(paths) <= MOST_LESSONS:
            raise PatrecError(
                f"{quoted(folder, 200)} must be a folder with 1 to {MOST_LESSONS} lessons (.md)."
            )
        for path in sorted(paths, key=_order):
            other = found.pop(name := name_of(path), None)
            if other and other.parent == folder:
                raise PatrecError(f"{other.name} and {path.name} are both called {quoted(name)}.")
            found[name] = path
    return found


def name_of(path: Path) -> str:
    """What stands in a lesson's address: its file's name, less the number that orders it.

    >>> [name_of(Path(name)) for name in ("03-Bayes rule.md", "Übung eins.md", "2_बेज़ नियम.md")]
    ['bayes-rule', 'übung-eins', 'बेज़-नियम']
    """
    # macOS may store Ü as U and a mark, and some scripts write their vowels as marks.
    letters = unicodedata.normalize("NFC", _unnumbered(path))
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    if not words:
        raise PatrecError(f"The name of {quoted(path.name)} needs some letters or digits.")
    return "-".join(words)


def plain_name_of(path: Path) -> str:
    """The name with only a to z and 0 to 9. Links and progress from older sites have this one."""
    return "-".join(re.findall(r"[a-z0-9]+", _unnumbered(path)))


def folder_of(name: str) -> str:
    """Where a lesson's files are in the site. Not every host keeps other scripts in file names."""
    return name if name.isascii() else f"lesson_{sha256(name.encode()).hexdigest()[:12]}"


def read(path: Path) -> Passage:
    with path.open("rb") as file:
        data = file.read(LONGEST_LESSON + 1)
    if len(data) > LONGEST_LESSON:
        raise PatrecError(f"{path.name}: A lesson can be up to {LONGEST_LESSON // 1000} kB long.")
    try:
        return Passage(data.decode("utf-8-sig"), path.name)
    except UnicodeDecodeError as error:
        place = Passage("", path.name, data.count(b"\n", 0, error.start) + 1)
        raise place.error("This is not UTF-8 text. Save the file again as UTF-8.") from None


def starting_point(lesson: Path, library: Library, name: str) -> Scenario:
    """One of the lab's examples, or a scenario saved beside the lesson, with its tables."""
    if not name.lower().endswith(".json"):
        return example(name)
    for path in (path for path in lesson.parent.iterdir() if path.name == name and path.is_file()):
        return saved_scenario(path, library)
    raise PatrecError(f"There is no file {quoted(name)} in the lesson's own folder.")


def saved_scenario(path: Path, library: Library) -> Scenario:
    with path.open("rb") as file:
        return document.read(file.read(limits.LONGEST_FILE + 1), library)


def _unnumbered(path: Path) -> str:
    return re.sub(r"^\d+[-_. ]+", "", path.stem.lower())


def _order(path: Path) -> list[str]:
    """Week 2 comes before week 10."""
    return [part.zfill(20) for part in re.findall(r"\d+|\D", path.stem.lower())]
