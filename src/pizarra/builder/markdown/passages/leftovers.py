"""Name another tool's markup that has reached a slide as plain text."""

import html
import re

from ..source import Complain, Line

_NOT_PROSE = re.compile(r"<(math|code|pre|script|style|svg|textarea)\b.*?</\1>|<[^<>]*>", re.DOTALL)
# An environment is named where maths is read.
_TEX = r"(?<![\w:\\.])\\(?!begin\b|end\b)([a-zA-Z]{3,})"
_INSTEAD_OF_TEX = {
    "pause": "Put . . . on a line of its own.",
    "textbf alert structure": "Write **text**.",
    "emph textit": "Write *text*.",
    "texttt verb": "Write `text`.",
    "item": "Start each item with a hyphen.",
    "includegraphics": "Write ![](FILE){width=50%}.",
    "section subsection frametitle": "Write a heading: ## Title",
    "newpage pagebreak framebreak clearpage": "End the slide with ---.",
    "href url": "Write [text](ADDRESS).",
    "footnote": "Write text[^1], and a line [^1]: The note.",
    "cite citep citet": "Write [@KEY].",
    "input include": "Write {{< include FILE >}}.",
    "tiny scriptsize footnotesize small": "Use a ::: small block.",
    "vspace hspace vfill hfill bigskip medskip smallskip noindent centering": "Remove it.",
}
_TEX_ADVICE = {name: advice for names, advice in _INSTEAD_OF_TEX.items() for name in names.split()}
_OTHERS = {
    r"(?<![\w.)\]])(?:\.[a-z][\w-]*+)++\[": (
        "remark's {}…] is shown as typed. Write [text]{{.NAME}}, or a ::: NAME block."
    ),
    r"\{:[ .#:][^{}\n]*+\}": "kramdown's {} is shown as typed. Write {{.NAME}}, or a ::: block.",
    r"(?m:^):: ?[a-z]+[0-9]? ?::": "Slidev's {} is shown as typed. Use ::: columns and ::: column.",
    r"\{\{[<%] *+include\b": "{} is read only alone on its line: {{{{< include FILE >}}}}",
    r"\{\{[<%] *+(?!include\b)/?[\w-]++": (
        "The shortcode {} … is shown as typed: only include and video are read. "
        "Write its text, or HTML."
    ),
    r"\{%-? *+(?:include|raw|highlight|youtube|slideshare)\b": (
        "The tag {} … is shown as typed. Write {{{{< include FILE >}}}}, or Markdown."
    ),
    r"(?m:^)(?:!!!|\?\?\?\+?) [a-z]++": "{} is shown as typed. Write ::: callout-note, or Note:.",
}
_EXAMPLE = re.compile(r"[ >]*\(@[\w-]*\) +\S")


def name_leftovers(markup: str, lines: list[Line], warn: Complain) -> None:
    """`markup` is what `lines` became, so code and maths are not mistaken for any."""
    if example := next((line for line in lines if _EXAMPLE.match(line.text)), None):
        warn(example.number, "Pandoc's (@) is not numbered through the lecture. Write its number.")
    if not any(re.search(r"[\\{\[]|::|!!!|\?\?\?", line.text) for line in lines):
        return
    text = html.unescape(_NOT_PROSE.sub("\n", markup))
    messages = {}
    for command in re.finditer(_TEX, text):
        advice = _TEX_ADVICE.get(command[1], "Write it in Markdown, or between $ if it is maths.")
        messages[command[0]] = f"LaTeX's {command[0]} is shown as typed. {advice}"
    for pattern, message in _OTHERS.items():
        messages |= {found: message.format(found) for found in re.findall(pattern, text)}
    for typed, message in messages.items():
        unescaped = re.compile(rf"(?<![\\`]){re.escape(typed)}")
        if line := next((line for line in lines if unescaped.search(line.text)), None):
            warn(line.number, message)
