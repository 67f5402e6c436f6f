"""The kit, as a site carries it for the browser's Python.

The runtime has it, as bytecode and as source. Only a kit that has been edited since
`python -m pack` is published apart, and the browser must then compile it.
"""

import json
from importlib.util import decode_source

from ..paths import PACKAGE, VENDOR

PACKED = "plain/kit.json"


def edited_kit() -> bytes | None:
    paths = [PACKAGE / "__init__.py", *sorted((PACKAGE / "kit").rglob("*.py"))]
    texts = {p.relative_to(PACKAGE.parent).as_posix(): decode_source(p.read_bytes()) for p in paths}
    if texts == json.loads((VENDOR / "runtime" / PACKED).read_bytes()):
        return None
    return json.dumps(texts, ensure_ascii=False).encode()
