// The baseline: Pyodide and NumPy's wheel as they are published, both downloading at once.
import { loadPyodide } from "./pyodide.mjs";

const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide({ indexURL: "." });
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(await wheel, "wheel", { extractDir });
const plot = python.runPython(`
import numpy as np

def plot(rate):
    t = np.linspace(0, 5, 200)
    points = " ".join(f"{80 * x:.1f},{300 - 300 * y:.1f}" for x, y in zip(t, np.exp(-rate * t)))
    return f'<svg width="400" height="300"><polyline points="{points}" fill="none" stroke="#000"/></svg>'

plot
`);
addEventListener("message", ({ data }) => postMessage(plot(data)));
postMessage(plot(1));
