"""Our source modules, for tests that use one apart from a lecture."""

import shutil
import subprocess

from .decks import ROOT

ESBUILD = shutil.which("esbuild", path=ROOT / "node_modules" / ".bin")


def bundle(*modules):
    """A script that puts what these files of static/js/ export in the global `modules`."""
    source = "".join(f'export * from "./{path}";' for path in modules)
    command = [ESBUILD, "--bundle", "--global-name=modules"]
    return subprocess.check_output(command, input=source, cwd=ROOT / "static/js", encoding="utf-8")
