"""From a lecture's Markdown file to HTML.

`reader` reads the file (`source`, `front_matter`, `includes`), finds its code (`fences`), spells
other tools' markup as ours (`dialect`, `respelling`, `marp`) and cuts it into slides (`dividing`).
Each has passages (`outline`) and a `look`, which `backdrop` draws. `title_slide` adds the first.

`passage` turns each passage into HTML: it sets aside what Markdown
must not touch (`asides`, `maths`, `raw_html`) and calls Python-Markdown, whose `parser` and
processors (`blocks`, `divs`, `attributes`) are put together in `converter`. Last, `links` looks on
disk for what the HTML points to, and `leftovers` names the markup that nothing read.
"""

from .reader import read_lecture

__all__ = ["read_lecture"]
