"""`python -m pack` brings src/pizarra/vendor/ up to date."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from . import licenses, runtime, web
from .tools import KIT_FILES, PACK, PACKAGE, ROOT, run

VENDOR = PACKAGE / "vendor"
STAMP = "inputs.sha256"
NPM_FILES = [ROOT / "package.json", ROOT / "package-lock.json", ROOT / ".npmrc"]


def inputs_hash() -> str:
    files = [*PACK.rglob("*.*"), *ROOT.glob("static/**/*.*")]
    scripts = [path for path in files if path.suffix in {".py", ".js", ".css", ".txt"}]
    contents = b"\0".join(path.read_bytes() for path in NPM_FILES + KIT_FILES + sorted(scripts))
    return hashlib.sha256(contents).hexdigest()


def has_node() -> bool:
    node = shutil.which("node")
    if not (node and shutil.which("npm")):
        return False
    version = subprocess.check_output([node, "--version"], text=True)
    return int(version.removeprefix("v").partition(".")[0]) >= 20


def install_node_packages(work: Path) -> None:
    """Install into the work folder, so that a developer's node_modules/ is left alone."""
    for path in NPM_FILES:
        shutil.copy(path, work)
    shutil.copytree(PACK, work / "pack")
    run("npm", "ci", "--omit=dev", cwd=work)


def main() -> None:
    digest = inputs_hash()
    stamp = VENDOR / STAMP
    if stamp.exists() and stamp.read_text(encoding="ascii") == digest:
        return
    if not has_node():
        sys.exit("Building Pizarra from source needs Node.js 20 or later, with npm, on the PATH.")

    print("Packing Python, NumPy and the web libraries (about half a minute)...", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        vendor = work / "vendor"
        install_node_packages(work)
        web.write(work, vendor)
        runtime.write(work, vendor / "runtime")
        licenses.write(work, vendor / "licenses")
        (vendor / STAMP).write_text(digest, encoding="ascii")
        shutil.rmtree(VENDOR, ignore_errors=True)
        shutil.move(vendor, VENDOR)


try:
    main()
except subprocess.CalledProcessError as error:
    sys.exit(f"{error.output}\nCould not pack Pizarra: `{' '.join(error.cmd)}` failed.")
