"""A widget that a cell defines, made by running the cells that it needs."""

from collections.abc import Mapping

from ..running.loading import Packages
from ..text import Locale
from ..widget import Widget
from .cells import Notebook
from .needs import Origin, Step


def made_by(steps: Mapping[int, Step], origin: Origin, packages: Packages, package: str) -> Widget:
    """Raises what a cell does."""
    notebook = Notebook(packages, package)
    for number, step in steps.items():
        notebook.run(number, step.text, Locale(), None, warns=False)
        if notebook.error and not step.may_fail:
            raise notebook.error
    named = [widget for widget in notebook.widgets if widget.name == origin.name]
    if not named[origin.order :]:
        raise notebook.error or LookupError(f"The cell makes no figure of {origin.name} any more")
    return named[origin.order]
