"""The examples of the CommonMark specification, but for those with `---` or raw HTML."""

import json
import re
import subprocess
from html.parser import HTMLParser

from tests.support.decks import ROOT

LEFT_OUT = ("HTML blocks", "Raw HTML", "Thematic breaks", "Setext headings")


class Outline(HTMLParser):
    """Elements and text. A paragraph's tags depend on a list's spacing, which slides ignore."""

    def __init__(self, markup):
        super().__init__()
        self.parts, self.is_code = [], False
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.is_code |= tag == "pre"
        if tag not in ("p", "div", "span"):
            kept = (f" {k}={v}" for k, v in sorted(attrs) if k in ("alt", "title", "start") and v)
            self.parts.append(f"<{tag}{''.join(kept)}>")

    def handle_endtag(self, tag):
        self.is_code &= tag != "pre"
        if tag not in ("p", "div", "span", "br", "hr", "img"):
            self.parts.append(f"</{tag}>")

    def handle_data(self, data):
        self.parts.append(data if self.is_code else "".join(data.split()))

    def __str__(self):
        return re.sub(r"\n*</code></pre>", "</code></pre>", "".join(self.parts))


def examples():
    script = "console.log(JSON.stringify(require('commonmark-spec').tests))"
    for example in json.loads(subprocess.check_output(["node", "-e", script], cwd=ROOT)):
        text, expected = (example[key].replace("→", "\t") for key in ("markdown", "html"))
        if example["section"] not in LEFT_OUT and "---" not in text:
            yield example["number"], text, expected


def differing(deck):
    for number, text, expected in examples():
        lecture, _ = deck.read(text)
        shown = "".join(slide.body for slide in lecture.slides)
        shown = re.sub("<figcaption.*?</figcaption>|</?figure>", "", shown)  # it repeats the alt
        if str(Outline(shown)) != str(Outline(expected)):
            yield number, text, str(Outline(expected)), str(Outline(shown))


def test_most_give_the_same_elements_and_text(deck):
    total = len([*examples()])
    assert total == 538
    assert total - len([*differing(deck)]) >= 480
