"""The API reference, which pdoc makes from the docstrings. It holds no script."""

import ast
import re
from importlib import import_module
from inspect import formatannotation, getdoc
from pathlib import Path
from textwrap import dedent
from typing import Any

from tools.reference.contents import MODULES, is_listed
from tools.steps import BUILD, emptied

REFERENCE = BUILD / "reference"
STYLES = (
    "resources/bootstrap-reboot.min.css",
    "syntax-highlighting.css",
    "theme.css",
    "layout.css",
    "content.css",
    "custom.css",
)


def write_reference(folder: Path = REFERENCE) -> None:
    """A page for each module, and one style sheet for all."""
    from pdoc import doc, render  # build.py imports this module before pdoc is installed.

    from patrec.estimators.classifier import PosteriorClassifier

    render.configure(
        docformat="markdown",
        favicon="data:,",
        search=False,
        show_source=False,
        template_directory=Path(__file__).parent,
    )
    package = import_module("patrec")
    for name in package.__all__:  # pdoc sees only the lazy names that have been used.
        getattr(package, name)
    modules = {name: doc.Module.from_name(name) for name in MODULES}
    public = {each.obj: each for each in modules["patrec"].classes}
    render.env.tests["listed"] = is_listed
    render.env.globals |= {
        "on_first_page": {each.taken_from for each in modules["patrec"].members.values()},
        "default_priors_and_loss": str(getdoc(PosteriorClassifier)).split("\n\n")[-1],
    }
    render.env.filters |= {
        "short_types": _short_types,
        "short_signature": _short_signature,
        "public_base": lambda cls: next(filter(None, map(public.get, cls.obj.__mro__[1:])), None),
    }
    files = {
        f"{name.replace('.', '/')}.html": render.html_module(module, modules)
        for name, module in modules.items()
    }
    files["style.css"] = "\n".join(render.env.get_template(name).render() for name in STYLES)
    emptied(folder)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def _short_signature(function: Any) -> str:
    """As the source has it, where Matrix and Vector give shapes. A generated one has no source."""
    node = ast.parse(dedent(function.source) or "pass").body[0]
    if isinstance(node, ast.FunctionDef):
        text = f"({ast.unparse(node.args)}) -> {ast.unparse(node.returns or ast.Constant(None))}"
        text = text.replace("=", " = ")
    else:
        text = _short_types(re.sub(r"\n\s*", "", str(function.signature).replace(",\n", ", \n")))
    return re.sub(r"^\((self|cls)\b(, )?", "(", text).removesuffix(" -> None")


def _short_types(text: str) -> str:
    """Without the modules' paths, and without the long forms of NumPy's types."""
    from numpy.typing import ArrayLike

    paths = re.compile(r"\b(?:[a-z_]\w*\.)+(?=[A-Za-z_])")
    long = paths.sub("", formatannotation(ArrayLike)).removeprefix("Union[").removesuffix("]")
    text = paths.sub("", text).replace(long, "ArrayLike").replace("Union[ArrayLike]", "ArrayLike")
    text = text.replace("Union[ArrayLike, NoneType]", "ArrayLike | None")
    return re.sub(r"ndarray\[tuple\[[^]]*\], dtype\[(\w+)\]\]", r"NDArray[\1]", text)
