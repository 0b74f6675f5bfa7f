"""Draw a scenario's view into an image file."""

import argparse
import logging
import sys
from pathlib import Path

from patrec.course.files import catalogue, saved_scenario
from patrec.errors import PatrecError, quoted
from patrec.lab import Lab, Scenario, document
from patrec.lab.scenario.examples import EXAMPLES, example
from patrec.lab.views import VIEWS, check_suits, show

FORMATS = (".svg", ".pdf", ".png")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenario", help=f"a scenario file, a link, a lesson, or an example: {', '.join(EXAMPLES)}"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help="a .svg, .pdf or .png file"
    )
    parser.add_argument("--step", type=int, metavar="N", help="of a lesson (a name or a .md file)")
    parser.add_argument("--view", choices=list(VIEWS), help="another view than the scenario's own")
    parser.add_argument("--dark", action="store_true", help="light marks on a dark ground")


def run(args: argparse.Namespace) -> int:
    from patrec import fonts, plot

    if args.output.suffix.lower() not in FORMATS:
        raise PatrecError(f"{quoted(args.output.name)} must end in one of {', '.join(FORMATS)}.")
    lab = Lab()
    scenario = _of_lesson(args.scenario, args.step, lab) or _scenario(args.scenario, lab)
    if args.view:
        scenario = show(scenario, args.view)
        check_suits(lab.results(scenario))
    # matplotlib logs that a font has another weight than it asked for, which no user can change.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    if boxes := fonts.save(plot.figure(scenario, lab=lab, dark=args.dark), args.output):
        print(
            f"patrec: No installed font has {quoted(boxes)}, so the figure has boxes there: "
            "install such a font, or save as .svg.",
            file=sys.stderr,
        )
    return 0


def _of_lesson(name: str, step: int | None, lab: Lab) -> Scenario | None:
    """A step of the lesson of this name, or else its cover. None if it is no lesson."""
    path = Path(name) if name.lower().endswith(".md") else catalogue().get(name)
    if path is None or (Path(name).is_file() and path != Path(name)):
        if step is not None:
            raise PatrecError(f"--step is for a lesson: a .md file, or {', '.join(catalogue())}.")
        return None
    from patrec.course.lesson import load

    lesson = load(path, lab)
    if step is not None and not 1 <= step <= len(lesson.steps):
        raise PatrecError(f"This lesson has steps 1 to {len(lesson.steps)}, and no step {step}.")
    return lesson.steps[step - 1].scenario if step else lesson.cover


def _scenario(name: str, lab: Lab) -> Scenario:
    if document.LINK_MARK in name:
        return document.read(document.expand(name), lab.library)
    if name in EXAMPLES and not Path(name).is_file():
        return example(name)
    if Path(name).exists():
        return saved_scenario(Path(name), lab.library)
    raise PatrecError(
        f"{quoted(name, 200)} is not a file, a link with a scenario in it, a lesson "
        f"({', '.join(catalogue())}) or an example ({', '.join(EXAMPLES)})."
    )
