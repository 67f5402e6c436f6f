"""Python for the browser: Pyodide, and the standard library and NumPy as bytecode archives."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path

from . import archives, glue
from .archives import Files
from .tools import KIT_FILES, PACK, PACKAGE, run, save

# Some servers give .mjs the wrong MIME type.
PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
WASM_WHEELS = [
    "--no-deps",
    "--only-binary=:all:",
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
]
NUMPY_RUNTIME_FILE = re.compile(r"(?!.*/(tests|_examples)/).*(\.py|\.so|/METADATA)")


def write(work: Path, target: Path) -> None:
    pyodide = work / "node_modules" / "pyodide"
    for name, source in PYODIDE_FILES.items():
        save(target / name, (pyodide / source).read_bytes())
    script = (pyodide / "pyodide.asm.mjs").read_text(encoding="utf-8")
    save(target / "pyodide.asm.js", glue.tighten(script).encode())

    download(work)
    files = compile_library(work)
    imported, kit_bytecode = rehearse(work)
    dealt = archives.deal(files, imported)
    dealt["numpy"] |= kit_bytecode | {"on_demand.json": archives.on_demand_index(dealt)}
    # As files of their own, NumPy's libraries are compiled while they arrive.
    libraries = {}
    for path, content in archives.take_libraries(dealt["numpy"]).items():
        libraries[name := f"{archives.module_name(path)}.wasm"] = path
        save(target / name, content)
    for name, contents in dealt.items():
        save(target / f"{name}.bin", archives.encode(contents))

    at_start = ["pyodide.asm.wasm", "python.bin", "numpy.bin", *libraries]
    manifest = {
        "info": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "libraries": libraries,
        "bytesAtStart": sum((target / name).stat().st_size for name in at_start),
    }
    save(target / "manifest.json", json.dumps(manifest).encode())


def download(work: Path) -> None:
    def pip(command: str, *options: str) -> None:
        run(sys.executable, "-m", "pip", command, *WASM_WHEELS, *options, cwd=work)

    pip("download", "--dest=downloads", "--requirement=pack/numpy.txt")
    pip("install", "--target=compiler", "--no-compile", "--requirement=pack/compiler.txt")


def compile_library(work: Path) -> Files:
    """Every file that Python may import, by its path under Python's lib folder."""
    [wheel] = work.glob("downloads/numpy-*.whl")
    numpy = {
        name: data for name, data in unzip(wheel).items() if NUMPY_RUNTIME_FILE.fullmatch(name)
    }
    stdlib = unzip(work / "node_modules" / "pyodide" / "python_stdlib.zip")
    stdlib |= {path.name: path.read_bytes() for path in (PACK / "browser").glob("*.py")}

    library = work / "library"
    library.mkdir()
    write_zip(library / "stdlib.zip", stdlib)
    write_zip(library / "numpy.zip", numpy)
    run("node", "pack/compile.js", cwd=work)
    packages = {
        f"site-packages/{name}": data for name, data in unzip(library / "numpy.zip").items()
    }
    return unzip(library / "stdlib.zip") | packages


def rehearse(work: Path) -> tuple[dict[str, list[str]], Files]:
    """The modules that each archive's program imports, and the kit's bytecode."""
    shutil.unpack_archive(work / "library" / "numpy.zip", work / "packages")
    for path in KIT_FILES:
        save(work / "packages" / path.relative_to(PACKAGE.parent), path.read_bytes())
    save(work / "programs.json", json.dumps(archives.PROGRAMS).encode())
    run("node", "pack/rehearse.js", cwd=work)
    bytecode = {
        f"precompiled/{path.name}": path.read_bytes() for path in work.glob("precompiled/*")
    }
    return json.loads((work / "imported.json").read_bytes()), bytecode


def unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
