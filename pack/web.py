"""The page's libraries and fonts, and its own scripts and styles as sites ship them."""

import json
import re
import shutil
from itertools import product
from pathlib import Path

from .tools import ROOT, WORK, run, save

COPIES = {
    "reveal/reveal.js": "reveal.js/dist/reveal.js",
    "reveal/reveal.css": "reveal.js/dist/reveal.css",
    "features/diagram/katex.js": "katex/dist/katex.min.js",
    "../katex.min.js": "katex/dist/katex.min.js",  # for the builder, and not for sites
    "../mhchem.min.js": "katex/dist/contrib/mhchem.min.js",
}
FONT_STYLES = {
    "Source Serif 4": ["normal", "italic"],
    "Source Sans 3": ["normal", "italic"],
    "Source Code Pro": ["normal"],
}
# Where ranges overlap the last face wins, so latin, which every page loads, goes last.
FONT_SUBSETS = ["greek", "latin-ext", "latin"]
FONT_FACE = """\
@font-face {{
  font-family: "{family}";
  font-style: {style};
  font-weight: 200 900;
  font-display: swap;
  src: url({file}) format("woff2");
  unicode-range: {characters};
}}
"""


def write(target: Path) -> None:
    modules = WORK / "node_modules"
    for name, source in COPIES.items():
        save(target / name, (modules / source).read_bytes())
    write_mermaid(modules / "@mermaid-js/tiny/dist/mermaid.tiny.js", target / "features/diagram")
    write_katex(modules / "katex" / "dist", target / "katex")
    write_fonts(modules / "@fontsource-variable", target / "fonts")


def remake_ours(target: Path) -> None:
    shutil.rmtree(WORK / "static", ignore_errors=True)
    shutil.copytree(ROOT / "static", WORK / "static")
    run("node", "pack/bundle.js", str(target))


def write_mermaid(source: Path, target: Path) -> None:
    """Its small build has a notice where the full one calls KaTeX. See diagram/drawing.js."""
    notice, call = rb'"Katex is not supported in [^"]*"', b"(_,tex)=>window.mermaid.typeset(tex)"
    script, count = re.subn(notice, call, source.read_bytes())
    assert count == 1
    save(target / "mermaid.js", script)


def write_katex(source: Path, target: Path) -> None:
    css = (source / "katex.min.css").read_bytes()
    older_formats = rb',url\([^)]+\) format\("(woff|truetype)"\)'
    save(target / "katex.min.css", re.sub(older_formats, b"", css))
    for font in (source / "fonts").glob("*.woff2"):
        save(target / "fonts" / font.name, font.read_bytes())


def write_fonts(source: Path, target: Path) -> None:
    css = ""
    for family, styles in FONT_STYLES.items():
        package = source / family.lower().replace(" ", "-")
        ranges = json.loads((package / "unicode.json").read_bytes())
        for style, subset in product(styles, FONT_SUBSETS):
            file = f"{package.name}-{subset}-wght-{style}.woff2"
            save(target / file, (package / "files" / file).read_bytes())
            css += FONT_FACE.format(
                family=family, style=style, file=file, characters=ranges[subset]
            )
    save(target / "fonts.css", css.encode())
