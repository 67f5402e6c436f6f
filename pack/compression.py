"""Compresses files as tightly as Zstandard can. That is slow, so the results are kept."""

import hashlib
import shutil

from .archives import Files
from .tools import PACK, WORK, run, save

KEPT, COMPRESSING = WORK / "compressed", WORK / "compressing"


def compress(files: Files) -> Files:
    method = (PACK / "compress.js").read_bytes()
    keys = {name: hashlib.sha256(method + content).hexdigest() for name, content in files.items()}
    known = {path.name: path.read_bytes() for path in KEPT.glob("*")}
    if new := {key: files[name] for name, key in keys.items() if key not in known}:
        shutil.rmtree(COMPRESSING, ignore_errors=True)
        for key, content in new.items():
            save(COMPRESSING / key, content)
        run("node", "pack/compress.js")
        for key in known.keys() & keys.values():
            save(COMPRESSING / key, known[key])
        shutil.rmtree(KEPT, ignore_errors=True)
        COMPRESSING.rename(KEPT)
    return {name: (KEPT / key).read_bytes() for name, key in keys.items()}
