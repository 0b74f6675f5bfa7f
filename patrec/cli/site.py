"""`patrec site`: the lab as a folder of static files."""

import argparse
from pathlib import Path

from patrec.site.export import Site, export, site_files
from patrec.site.wheels import with_matplotlib


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to write")
    add_contents(parser)


def add_contents(parser: argparse.ArgumentParser) -> None:
    """The options that say what a site holds, whether it is written or served."""
    help = "a folder of your own lessons, to add to patrec's; may be given more than once"
    parser.add_argument(
        "--lessons", type=Path, action="append", default=[], metavar="DIR", help=help
    )
    help = "a folder or mirror of Pyodide's wheels, from which to copy matplotlib into the site"
    parser.add_argument("--matplotlib", metavar="SOURCE", help=help)


def contents(args: argparse.Namespace) -> Site:
    files = site_files(args.lessons)
    return with_matplotlib(files, args.matplotlib) if args.matplotlib else files


def run(args: argparse.Namespace) -> int:
    export(contents(args), args.out)
    print(f"The site is in {args.out}")
    return 0
