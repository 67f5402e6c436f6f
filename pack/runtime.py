"""Python for the browser: Pyodide, and the standard library and packages as bytecode archives."""

import base64
import hashlib
import json
import re
import shutil
import sys
import zipfile
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from . import archives, glue, integers, sources
from .archives import Files
from .compression import compress
from .tools import KIT_FILES, PACK, PACKAGE, PYODIDE, WORK, run, save
from .versions import wheels

WHEELS = WORK / "library" / "downloads"
ZIPS = WORK / "library" / "zips"
TRIMMED = WORK / "engine"
ENGINE = "pyodide.asm.wasm"
ARCHIVES_AT_START = ["python", "numpy", "kit"]
# Some servers give .mjs the wrong MIME type.
SCRIPTS = {"pyodide.js": "pyodide/pyodide.mjs", "zstd.js": "zstddec/dist/zstddec.mjs"}
RUNTIME_FILE = re.compile(r"(?!.*/(tests|_examples|cli)/).*(\.py|\.so)|numpy-.*/METADATA")


def write(target: Path) -> None:
    for name, source in SCRIPTS.items():
        save(target / name, (WORK / "node_modules" / source).read_bytes())
    script = (PYODIDE / "pyodide.asm.mjs").read_text(encoding="utf-8")
    save(target / "plain" / "pyodide.asm.js", glue.let_wasm_gc_be_avoided(script).encode())
    shutil.copy(TRIMMED / "pyodide.asm.js", target)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    write_plain(target, lock)

    imported, kit = rehearse()
    tables = {path.name: path.read_bytes() for path in TRIMMED.glob("tables/*")}
    dealt = archives.deal(library_files() | kit | tables, imported)
    if any(tables.keys() & dealt[name].keys() for name in ARCHIVES_AT_START):
        raise ValueError("The start imports a module whose tables pack/engine.py has left out")
    dealt["kit"]["on_demand.json"] = archives.on_demand_index(dealt)
    modules = {name: (TRIMMED / name).read_bytes() for name in (ENGINE, "loops.wasm")}
    # NumPy's libraries are files of their own, which are kept with the snapshot.
    libraries = {}
    for path, content in archives.take_libraries(dealt["numpy"]).items():
        libraries[name := f"{archives.module_name(path)}.wasm"] = path
        modules[name] = content
    files = modules | {name: archives.encode(contents) for name, contents in dealt.items()}
    compressed = compress(files)
    for name, content in compressed.items():
        save(target / f"{name}.bin", content)

    at_start = [*modules, *ARCHIVES_AT_START]
    manifest = {
        "info": lock["info"],
        "libraries": libraries,
        "sizes": {name: len(files[name]) for name in at_start},
        "bytesAtStart": sum(len(compressed[name]) for name in at_start),
    }
    save(target / "manifest.json", json.dumps(manifest).encode())


def write_plain(target: Path, lock: dict[str, Any]) -> None:
    """What worker/plain.js needs: Pyodide as published, our wheels in its lock file, the kit."""
    plain, packages = target / "plain", {}
    for wheel in sorted(WHEELS.glob("*.whl")):
        shutil.copy(wheel, plain)
        name, version, *_ = (part.replace("_", "-") for part in wheel.name.split("-"))
        sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
        ours = {"version": version, "file_name": wheel.name, "sha256": sha256}
        packages[name] = lock["packages"][name] | ours | {"size": wheel.stat().st_size}
    save(plain / "pyodide-lock.json", json.dumps(lock | {"packages": packages}).encode())
    save(plain / "kit.json", json.dumps(kit_sources(), ensure_ascii=False).encode())

    core = {f"plain/{n}": (PYODIDE / n).read_bytes() for n in (ENGINE, "python_stdlib.zip")}
    for name, content in core.items():
        save(target / name, content)
    manifest = {
        "hashes": {
            name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
            for name, content in core.items()
        },
        "bytesBeforePackages": sum(map(len, core.values())),
    }
    save(plain / "manifest.json", json.dumps(manifest).encode())


def compile_library(folder: Path) -> None:
    """The standard library, NumPy and charset-normalizer as bytecode, in `folder`/zips."""

    def pip(*arguments: str) -> None:
        run(sys.executable, "-m", "pip", *arguments)

    compiler = folder / "compiler"
    pip("download", *wheels("compiled"), f"--dest={WHEELS}")
    pip("download", *wheels("pure"), f"--dest={WHEELS}")
    pip("install", *wheels("compiler"), f"--target={compiler}", "--no-compile")
    [numpy] = WHEELS.glob("numpy-*.whl")
    write_zip(numpy, integers.widened(unzip(numpy)), zipfile.ZIP_DEFLATED)
    packages = {
        name: data
        for wheel in sorted(WHEELS.glob("*.whl"))
        for name, data in unzip(wheel).items()
        if RUNTIME_FILE.fullmatch(name)
    }
    stdlib = sources.with_a_late_event_loop(unzip(PYODIDE / "python_stdlib.zip"))
    stdlib |= {path.name: path.read_bytes() for path in (PACK / "browser").glob("*.py")}
    ZIPS.mkdir()
    write_zip(ZIPS / "stdlib.zip", stdlib)
    write_zip(ZIPS / "packages.zip", sources.without_docstrings(packages))
    run("node", "pack/compile.js")


def library_files() -> Files:
    """Every file that Python may import, by its path under Python's lib folder."""
    packages = unzip(ZIPS / "packages.zip")
    return unzip(ZIPS / "stdlib.zip") | {f"site-packages/{n}": data for n, data in packages.items()}


def kit_sources() -> dict[str, str]:
    return {
        path.relative_to(PACKAGE.parent).as_posix(): decode_source(path.read_bytes())
        for path in KIT_FILES
    }


def rehearse() -> tuple[dict[str, list[str]], Files]:
    """The modules that each archive's program imports, and the kit's bytecode."""
    folder = WORK / "rehearsal"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.unpack_archive(ZIPS / "packages.zip", folder / "site-packages")
    for name, source in kit_sources().items():
        save(folder / "site-packages" / name, source.encode())
    save(folder / "programs.json", json.dumps(archives.PROGRAMS).encode())
    run("node", "pack/rehearse.js")
    kit = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.glob("site-packages/pizarra/**/*.pyc")
    }
    return json.loads((folder / "imported.json").read_bytes()), kit


def unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def write_zip(path: Path, files: Files, compression: int = zipfile.ZIP_STORED) -> None:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
