"""Finding a deck's packages, among wheels that are made here and nowhere else."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from pizarra.builder.paths import CACHE
from pizarra.builder.problems import BuildError
from pizarra.builder.widgets.packages import Requirements
from tests.support.host import SIGN_IN, Answer, Host
from tests.support.wheels import WASM, Sources

pytestmark = pytest.mark.slow


@pytest.fixture
def sources(tmp_path, monkeypatch):
    return Sources(tmp_path, monkeypatch)


@pytest.fixture
def publish(sources):
    return sources.on_pypi


@pytest.fixture
def host():
    served = Host({})
    yield served
    served.stop()


def bundle_packages(deck, text=None):
    if text:
        (deck / "requirements.txt").write_text(text)
    return {wheel.file_name: wheel.content for wheel in Requirements(deck).wheels.values()}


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
from pizarra.builder.widgets.packages import Requirements
sys.path.append("env")
sys.addaudithook(lambda event, _: event == "os.rename" and os.kill(os.getpid(), 9))
Requirements(pathlib.Path.cwd())
"""
    subprocess.run([sys.executable, "-B", "-c", program], cwd=tmp_path, check=False)
    assert list((tmp_path / CACHE).glob(".*/*/*.whl"))
    bundle_packages(tmp_path)
    left = [path.name for path in (tmp_path / CACHE).rglob("*")]
    assert len(left) == 3
    assert {".gitignore", "orbits-1.0-py3-none-any.whl"} < set(left)


def test_what_pypi_lacks_comes_from_the_distribution_once(tmp_path, sources, host, monkeypatch):
    frames = sources.in_mirror(
        "frames",
        requires=["zones; sys_platform == 'emscripten'", "digits<1.4", "solver<1"],
        depends=["numpy", "digits", "solver", "libfast"],
    )
    sources.in_mirror("digits", "1.4", installed=False)
    solver = sources.in_mirror("solver", "1.2")  # too new for the bound, but tested with it
    with zipfile.ZipFile(library := sources.mirror / "libfast-0.3.zip", "w") as archive:
        archive.writestr("libfast.so", "")
    sources.list(library, package_type="shared_library", install_dir="dynlib")
    sources.on_pypi("libfast", installed=False)  # a stranger's
    expected = [frames, solver, library, sources.on_pypi("digits", "1.3"), sources.on_pypi("zones")]
    host.files = {path.name: path.read_bytes() for path in sources.mirror.iterdir()}
    monkeypatch.setenv("PIZARRA_PYODIDE", host.url.rstrip("/"))

    wheels = bundle_packages(tmp_path, "frames")
    assert wheels == {path.name: path.read_bytes() for path in expected}

    host.requests.clear()
    monkeypatch.setattr(subprocess, "run", None)
    assert bundle_packages(tmp_path) == wheels
    assert host.requests == []

    [kept] = (tmp_path / CACHE).glob("*/frames-*")
    kept.write_bytes(b"spoiled")
    assert bundle_packages(tmp_path) == wheels


@pytest.mark.parametrize(
    ("file", "answer", "expected"),
    [
        (".whl", SIGN_IN, "does not have the hash"),
        (".whl", Answer(b"", status=404), r"did not give frames-1\.0.*Not Found"),
        (".json", Answer(b"", status=503), "did not give pyodide-lock.json"),
        (".json", SIGN_IN, "is not a lock file"),
        (".json", Answer(b'{"info": {"abi_version": "2024_0"}, "packages": {}}'), "for 2024_0"),
    ],
)
def test_a_faulty_mirror_is_named_and_forgotten(
    tmp_path, sources, host, monkeypatch, file, answer, expected
):
    wheel = sources.in_mirror("frames")
    host.files = {path.name: path.read_bytes() for path in sources.mirror.iterdir()}
    host.meddle = lambda name, honest: answer if name.endswith(file) else honest
    monkeypatch.setenv("PIZARRA_PYODIDE", host.url)
    monkeypatch.setattr("pizarra.builder.widgets.pypi.Search._download", lambda *_: False)
    with pytest.raises(BuildError, match=f"requirements.txt:1: 'frames' .*{expected}"):
        bundle_packages(tmp_path, "frames")
    host.meddle = lambda _, honest: honest
    assert bundle_packages(tmp_path) == {wheel.name: wheel.read_bytes()}


def test_a_version_that_the_distribution_lacks_is_named(tmp_path, sources):
    sources.in_mirror("frames", "2.0", installed=False)
    sources.on_pypi("frames", tag="cp314-cp314-win_amd64")
    with pytest.raises(BuildError, match=r"must be ==1\.0, but the browser can only have 2\.0"):
        bundle_packages(tmp_path, "frames==1.0")


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        (404, "has no wheel"),
        (403, r"did not answer \(HTTP 403"),
        (429, r"did not answer \(HTTP 429"),
        (503, "did not answer"),
    ],
)
def test_a_silent_index_is_not_a_missing_wheel(
    tmp_path, sources, host, monkeypatch, status, expected
):
    sources.on_pypi("orbits").unlink()
    host.meddle = lambda *_: Answer(b"", status=status)
    monkeypatch.delenv("PIP_NO_INDEX")
    monkeypatch.setenv("PIP_INDEX_URL", host.url)
    with pytest.raises(BuildError, match=expected):
        bundle_packages(tmp_path, "orbits")


@pytest.mark.parametrize("status", [200, 404])
def test_an_extra_index_may_answer_403_for_what_it_lacks(
    tmp_path, sources, host, monkeypatch, status
):
    wheel = sources.in_mirror("frames")
    page = Answer(b'<a href="frames-1.0-cp311-cp311-win_amd64.whl">a</a>', status=status)
    host.meddle = lambda name, _: page if name.startswith("main") else Answer(b"", status=403)
    monkeypatch.delenv("PIP_NO_INDEX")
    monkeypatch.setenv("PIP_INDEX_URL", f"{host.url}main")
    monkeypatch.setenv("PIP_EXTRA_INDEX_URL", f"{host.url}extra")
    assert set(bundle_packages(tmp_path, "frames")) == {wheel.name}
    assert any("extra" in path for path in host.requests)
