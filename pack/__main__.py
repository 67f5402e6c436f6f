"""`python -m pack` brings src/pizarra/vendor/ up to date, redoing only what an edit has changed."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from . import distribution, engine, licenses, runtime, versions, web
from .tools import KIT_FILES, PACK, ROOT, VENDOR, WORK, run

NPM_FILES = [ROOT / "package.json", ROOT / "package-lock.json", ROOT / ".npmrc"]


class Step(NamedTuple):
    """Fills `folder`. It is done again when one of its files, or of an earlier step's, changes."""

    news: str
    folder: Path
    make: Callable[[Path], None]
    files: Iterable[Path]
    needs: tuple["Step", ...] = ()

    def digest(self) -> str:
        files = (f"{path.name}\0".encode() + path.read_bytes() for path in sorted(self.files))
        earlier = (step.digest().encode() for step in self.needs)
        return hashlib.sha256(b"\0".join([*files, *earlier])).hexdigest()

    def refresh(self) -> None:
        stamp, digest = self.folder / ".stamp", self.digest()
        if stamp.exists() and stamp.read_text(encoding="ascii") == digest:
            return
        require_node()
        for step in self.needs:
            step.refresh()
        print(f"Packing {self.news}...", flush=True)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        # Node looks for packages above the script, so the scripts run from beside theirs.
        shutil.copytree(PACK, WORK / "pack", dirs_exist_ok=True)
        self.make(self.folder)
        stamp.write_text(digest, encoding="ascii")


def require_node() -> None:
    node = shutil.which("node") if shutil.which("npm") else None
    version = subprocess.check_output([node, "--version"], text=True) if node else "0"
    if int(version.removeprefix("v").partition(".")[0]) < 20:
        sys.exit("Building Pizarra from source needs Node.js 20 or later, with npm, on the PATH.")


def install_node_packages(_: Path) -> None:
    """In the work folder, so that a developer's node_modules/ is left alone."""
    for path in NPM_FILES:
        shutil.copy(path, WORK)
    run("npm", "ci", "--omit=dev")


def in_pack(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in PACK.glob(pattern)]


def main() -> None:
    npm = Step("the npm packages", WORK / "node_modules", install_node_packages, NPM_FILES)
    pins = [versions.requirements(kind) for kind in ("compiled", "pure", "compiler")]
    python = Step(
        "Python and NumPy",
        WORK / "library",
        runtime.compile_library,
        in_pack("versions.py", "runtime.py", "sources.py", "compile.js", "browser/*.py")
        + in_pack("integers.py", "wasm.py")
        + pins,
        (npm,),
    )
    trimmed = Step(
        "Python's WebAssembly",
        runtime.TRIMMED,
        engine.write,
        in_pack("engine.py", "glue.py", "wasm.py", "trim.js", "*tables.*", "simd/*.js"),
        (python,),
    )
    kit = KIT_FILES + in_pack("archives.py", "rehearse.js", "compress*")
    ours = [*ROOT.glob("static/**/*.js"), *ROOT.glob("static/**/*.css")]
    ours += in_pack("bundle.js", "floor.js")
    for step in (
        Step("the web libraries", VENDOR / "web", web.write, in_pack("web.py"), (npm,)),
        Step("our scripts and styles", VENDOR / "ours", web.remake_ours, ours, (npm,)),
        Step("the runtime and the kit", VENDOR / "runtime", runtime.write, kit, (trimmed,)),
        Step(
            "the list of Pyodide's packages",
            VENDOR / "distribution",
            distribution.write,
            in_pack("distribution.py", "modules.js"),
            (npm, python),
        ),
        Step(
            "the licences", VENDOR / "licenses", licenses.write, in_pack("licenses.py"), (python,)
        ),
    ):
        step.refresh()


try:
    main()
except subprocess.CalledProcessError as error:
    sys.exit(f"{error.output}\nCould not pack Pizarra: `{' '.join(error.cmd)}` failed.")
