"""A return visit resumes Python from a copy of its memory, and must compute the same."""

from pathlib import Path

import numpy as np
import pytest

CACHE = "pizarra:/:python"
BYTECODE = "/snapshot/bytecode"
SAVED = f"caches.match('/snapshot', {{cacheName: '{CACHE}'}})"
IS_SAVED = f"""async () => {{
  for (let tries = 0; !(await {SAVED}); tries++) {{
    if (tries > 900) throw new Error("No snapshot was kept");
    await new Promise(resolve => setTimeout(resolve, 50));
  }}
}}"""
SPOIL = f"""async spoil => {{
  const saved = await {SAVED};
  const headers = new Headers(saved.headers);
  const parts = {{
    layout: JSON.parse(decodeURI(headers.get("Layout"))),
    memory: new Uint8Array(await saved.arrayBuffer()),
  }};
  new Function("it", spoil)(parts);
  headers.set("Layout", encodeURI(JSON.stringify(parts.layout)));
  await (await caches.open("{CACHE}")).put("/snapshot", new Response(parts.memory, {{headers}}));
}}"""
EXERCISE = Path(__file__).with_name("exercise.py").read_text(encoding="utf-8")
ARITHMETIC = Path(__file__).with_name("arithmetic.py").read_text(encoding="utf-8")
INVERSE = "import numpy as np; result = (np.linalg.inv([[1, 2], [3, 4]]) @ [1, 2]).tolist()"


@pytest.fixture
def first(worker):
    worker.start()
    worker.page.evaluate(IS_SAVED)
    worker.requested.clear()
    return worker


def test_a_resumed_python_computes_what_a_fresh_one_does(first, new_worker):
    second = new_worker()
    second.start()
    assert not [name for name in second.requested if name.endswith(".bin") or "zstd" in name]

    fresh, resumed = first.run(EXERCISE), second.run(EXERCISE)
    assert len(fresh["digests"]) > 800
    assert resumed == fresh

    assert second.run(ARITHMETIC) == first.run(ARITHMETIC)

    on_the_host = {}
    exec(EXERCISE, on_the_host)
    for name, expected in on_the_host["result"]["numbers"].items():
        np.testing.assert_allclose(resumed["numbers"][name], expected, atol=1e-10, err_msg=name)


def test_a_resumed_python_keeps_nothing_of_the_visit_and_imports_what_it_needs(first, new_worker):
    first.run("import pizarra; pizarra.secret = open('/tmp/upload.csv', 'w')")
    second = new_worker()
    second.start()
    assert second.archives == []
    assert second.run("import pizarra; result = hasattr(pizarra, 'secret')") is False

    lazy = "import pizarra.kit.tex; result = pizarra.kit.tex.__name__"
    assert second.run(lazy) == "pizarra.kit.tex"

    everyday = """
import ctypes, importlib.metadata, js, json, sys
del sys.modules["json.scanner"]
import json.scanner
boxes = [js.Array.of(number) for number in range(500)]
double = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda number: 2 * number)
import numpy
library = ctypes.CDLL(numpy.linalg._umath_linalg.__file__)
result = [
    sum(box[0] for box in boxes),
    double(21),
    bool(library.PyInit__umath_linalg),
    importlib.metadata.version("numpy") == numpy.__version__,
]
"""
    assert second.run(everyday) == [124_750, 42, True, True]


@pytest.mark.parametrize(
    "spoil",
    [
        "it.memory[it.memory.length >> 1] ^= 1",
        "it.memory = it.memory.slice(0, -100000)",
        "it.layout.places[1][0] += 16",
    ],
)
def test_a_snapshot_that_does_not_fit_is_not_used(first, new_worker, spoil):
    first.page.evaluate(SPOIL, spoil)
    second = new_worker()
    second.start()
    assert second.archives == ["python.bin", "numpy.bin", "kit.bin"]
    assert second.run(INVERSE) == pytest.approx([0, 0.5])


def test_a_snapshot_with_a_library_that_cannot_be_relinked_is_not_used(first, new_worker):
    first.page.evaluate(SPOIL, "it.layout.handles.push([8, '/lib/fft.so'])")
    second = new_worker()
    second.start()
    assert "python.bin" in second.archives
    assert second.run("import numpy as np; result = np.fft.fft([1, 2]).real.tolist()") == [3, -1]


def test_a_snapshot_without_its_webassembly_is_not_used(first, new_worker):
    first.page.evaluate(f"caches.open('{CACHE}').then(c => c.delete('/snapshot/pyodide.asm.wasm'))")
    second = new_worker()
    second.start()
    assert second.run(INVERSE) == pytest.approx([0, 0.5])


def test_a_new_release_replaces_the_snapshot(first, new_worker):
    version = f"{SAVED}.then(saved => saved?.headers.get('Version'))"
    count = f"caches.open('{CACHE}').then(c => c.keys()).then(keys => keys.length)"
    files = first.page.evaluate(count)
    second = new_worker()
    second.start(release="?2")
    assert "python.bin" in second.archives
    second.page.evaluate(f"async () => {{ while (!(await {version})?.includes('?2')); }}")

    third = new_worker()
    third.requested.clear()
    third.start(release="?2")
    assert third.archives == []
    assert third.page.evaluate(count) == files


def run_as_a_widget(worker, source):
    """What the source leaves in `answer`, and whether it had to be compiled."""
    return worker.run(f"""
import sys
from pizarra.kit.running.bytecode import compiled
events, names = [], {{}}
sys.addaudithook(lambda event, _: events.append(event))
exec(compiled({source!r}, "/widgets/a.py"), names)
result = [names["answer"], "compile" in events]
""")


def test_a_widget_is_compiled_again_only_when_its_text_changes(first, new_worker):
    assert run_as_a_widget(first, b"answer = 1") == [1, True]
    first.page.evaluate(f"async () => {{ while (!(await caches.match('{BYTECODE}'))); }}")

    second = new_worker()
    second.start()
    assert run_as_a_widget(second, b"answer = 1") == [1, False]
    assert run_as_a_widget(second, b"answer = 2") == [2, True]


def test_bytecode_that_cannot_be_read_is_not_used(first, new_worker):
    first.page.evaluate(f"""async () => {{
      const {{ headers }} = await {SAVED};
      await (await caches.open("{CACHE}")).put("{BYTECODE}", new Response("?", {{ headers }}));
    }}""")
    second = new_worker()
    second.start()
    assert run_as_a_widget(second, b"answer = 1") == [1, True]
