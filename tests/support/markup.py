from html.parser import HTMLParser


def attributes_of(tag):
    found = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attrs):
            found.update((name, value or "") for name, value in attrs)

    Reader().feed(tag)
    return found
