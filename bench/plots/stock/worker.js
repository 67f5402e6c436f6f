// The baseline: Pyodide and the wheels as they are published, all downloading at once.
import { loadPyodide } from "./pyodide.mjs";

const source = fetch("figures.py").then((response) => response.text());
const starting = loadPyodide({
  indexURL: new URL(".", location.href).href,
  packages: ["matplotlib"],
});
const drawer = starting.then(async (python) => {
  python.runPython(`
import base64, io, os, sys, types

os.environ["MPLBACKEND"] = "agg"
sys.modules["pizarra"] = types.SimpleNamespace(widget=lambda f: f, Slider=lambda *_: None)
${await source}

def draw(name, k):
    globals()[name](k)
    plt.savefig(png := io.BytesIO(), format="png", dpi=100)
    plt.close("all")
    return base64.b64encode(png.getvalue()).decode()
`);
  return python.globals.get("draw");
});
addEventListener("message", async ({ data }) => postMessage((await drawer)(...data)));
