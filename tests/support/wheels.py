"""A package index, a mirror of Pyodide's distribution and an environment, all made here."""

import hashlib
import json
import os
import zipfile

from pizarra.builder.widgets import interpreter
from pizarra.builder.widgets.wheels import ABI, PLATFORM, PYTHON

WASM = "cp{0}-cp{0}-{1}".format(PYTHON.replace(".", ""), PLATFORM)


class Sources:
    """Once it exists, a build looks for packages nowhere else."""

    def __init__(self, folder, monkeypatch):
        self.index, self.mirror, self.environment = (
            folder / n for n in ("index", "mi rror", "env")
        )
        for one in (self.index, self.mirror, self.environment):
            one.mkdir()
        self.lock = {"info": {"abi_version": ABI}, "packages": {}}
        self.save_lock()
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", str(self.index))
        monkeypatch.setenv("PIZARRA_PYODIDE", str(self.mirror))
        monkeypatch.setenv("PYTHONPATH", str(self.environment), prepend=os.pathsep)
        monkeypatch.syspath_prepend(self.environment)
        interpreter.end()  # the next one sees the environment

    def on_pypi(self, name, version="1.0", tag="py3-none-any", **contents):
        return self._write(self.index, name, version, tag, **contents)

    def in_mirror(self, name, version="1.0", tag=WASM, depends=(), **contents):
        return self.list(self._write(self.mirror, name, version, tag, **contents), depends=depends)

    def list(self, path, **more):
        name, version, *_ = path.stem.split("-")
        sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
        entry = {"name": name, "version": version, "file_name": path.name, "sha256": sha256}
        self.lock["packages"][name.replace("_", "-")] = entry | more
        self.save_lock()
        return path

    def save_lock(self):
        (self.mirror / "pyodide-lock.json").write_text(json.dumps(self.lock))

    def _write(self, folder, name, version, tag, requires=(), files=None, installed=True):
        info = f"{name}-{version}.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {requirement}" for requirement in requires]
        path = folder / f"{name}-{version}-{tag}.whl"
        with zipfile.ZipFile(path, "w") as wheel:
            wheel.writestr(f"{info}/METADATA", "\n".join(lines))
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
            for file, content in ({f"{name}.py": ""} if files is None else files).items():
                wheel.writestr(file, content)
            if installed:
                wheel.extractall(self.environment)
        return path
