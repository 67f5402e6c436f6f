"""From a lecture's Markdown file to HTML. `reader` takes the steps in order:

1. `document` reads the file, spells other tools' markup as ours, and cuts it into slides.
   `programs` takes out its cells and exercises.
2. `slides` cuts each slide into passages, and gives it its look.
3. `passages` sets aside what Markdown must not touch, such as `maths`, and `syntax` reads the rest.
4. `scholarly` numbers and cites across passages, and `media` finds the files that they point to.

The modules beside these folders hold what all of them share. `lecture` is the result.
"""

from .reader import read_lecture

__all__ = ["read_lecture"]
