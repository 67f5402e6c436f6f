"""Extra packages, against wheels that are made here and a pip that looks nowhere else."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from pizarra.builder.problems import BuildError
from pizarra.builder.widgets.packages import CACHE, PLATFORM, bundle_packages

WASM = f"cp314-cp314-{PLATFORM}"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    index, environment = tmp_path / "index", tmp_path / "environment"
    index.mkdir()
    environment.mkdir()
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    monkeypatch.syspath_prepend(environment)

    def publish(name, version="1.0", tag="py3-none-any", requires=(), installed=True):
        info = f"{name}-{version}.dist-info"
        lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
        lines += [f"Requires-Dist: {requirement}" for requirement in requires]
        with zipfile.ZipFile(index / f"{name}-{version}-{tag}.whl", "w") as wheel:
            wheel.writestr(f"{info}/METADATA", "\n".join(lines))
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: {tag}\n")
            if installed:
                wheel.extractall(environment)

    return publish


def test_no_file_means_no_packages(tmp_path):
    assert bundle_packages(tmp_path) == {}


def test_wheels_suit_the_browser_and_later_builds_need_no_index(tmp_path, publish):
    requires = [
        "numpy>=2",
        "fast_core; sys_platform == 'emscripten' and extra == 'fast'",
        "only_linux; sys_platform == 'linux'",
        "backport; python_version < '3.14'",
        "docs; extra == 'docs'",
    ]
    publish("orbits", requires=requires)
    publish("orbits", "2.0", installed=False)
    publish("fast_core", tag=WASM, requires=["orbits"], installed=False)
    publish("fast_core", "2.0", tag="cp314-cp314-manylinux_2_28_x86_64", installed=False)
    text = "\ufeff# Notepad\r\n\r\n Orbits[fast] >= 1  # why\r\nnumpy\r\npizarra\r\n"
    (tmp_path / "requirements.txt").write_bytes(text.encode())

    wheels = bundle_packages(tmp_path)
    assert set(wheels) == {"orbits-1.0-py3-none-any.whl", f"fast_core-1.0-{WASM}.whl"}
    assert all((tmp_path / "index" / name).read_bytes() == wheels[name] for name in wheels)
    shutil.rmtree(tmp_path / "index")
    assert bundle_packages(tmp_path) == wheels


def test_every_unusable_line_is_named(tmp_path, publish):
    publish("plots", requires=["native"])
    publish("native", tag="cp314-cp314-manylinux_2_28_x86_64")
    publish("absent", installed=False)
    lines = ["plots", "absent", "plots>=2", "-r other.txt", "plots @ file:///plots.whl"]
    (tmp_path / "requirements.txt").write_text("\n".join(lines))
    with pytest.raises(BuildError) as caught:
        bundle_packages(tmp_path)
    expected = [
        "'native', which 'plots' needs, has no wheel that runs in the browser",
        "'absent' is not installed",
        "'plots>=2' is installed as version 1.0",
        "Cannot read '-r other.txt'",
        "'plots' is given by an address",
    ]
    for line, (problem, start) in enumerate(zip(caught.value.problems, expected, strict=True), 1):
        assert (problem.path.name, problem.line) == ("requirements.txt", line)
        assert problem.message.startswith(start)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_file_saved_by_powershell_is_read(tmp_path, publish, encoding):
    publish("orbits")
    (tmp_path / "requirements.txt").write_bytes("\ufeff# año\r\norbits\r\n".encode(encoding))
    assert set(bundle_packages(tmp_path)) == {"orbits-1.0-py3-none-any.whl"}


def test_a_line_added_by_powershell_is_named(tmp_path):
    (tmp_path / "requirements.txt").write_bytes(b"numpy\n" + "sympy\r\n".encode("utf-16-le"))
    with pytest.raises(BuildError, match=r"requirements\.txt:2: From here on this file is UTF-16"):
        bundle_packages(tmp_path)


def test_a_killed_download_leaves_nothing_after_the_next(tmp_path, publish):
    publish("orbits")
    (tmp_path / "requirements.txt").write_bytes(b"orbits")
    program = """
import os, pathlib, sys
from pizarra.builder.widgets.packages import bundle_packages
sys.path.append("environment")
sys.addaudithook(lambda event, _: event == "os.rename" and os.kill(os.getpid(), 9))
bundle_packages(pathlib.Path.cwd())
"""
    subprocess.run([sys.executable, "-B", "-c", program], cwd=tmp_path, check=False)
    assert list((tmp_path / CACHE).glob(".*/*.whl"))
    bundle_packages(tmp_path)
    left = [path.name for path in (tmp_path / CACHE).rglob("*")]
    assert len(left) == 3
    assert {".gitignore", "orbits-1.0-py3-none-any.whl"} < set(left)
