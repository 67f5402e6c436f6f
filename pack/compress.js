// Replaces each file in compressing/ by its Zstandard frame. Python has the encoder from 3.14 on.
import { loadPyodide } from "./pyodide.js";

const python = await loadPyodide();
python.mountNodeFS("/files", "compressing");
python.runPython(`
from compression.zstd import CompressionParameter as Parameter, compress
from pathlib import Path

options = {Parameter.compression_level: 19, Parameter.window_log: 24, Parameter.checksum_flag: 1}
for path in Path("/files").iterdir():
    path.write_bytes(compress(path.read_bytes(), options=options))
`);
