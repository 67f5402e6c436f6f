"""`::: quiz`."""

from xml.etree.ElementTree import Element

from markdown.treeprocessors import Treeprocessor


class Quizzes(Treeprocessor):
    def run(self, root: Element) -> None:
        pass
