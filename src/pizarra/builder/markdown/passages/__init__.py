"""One passage, such as a slide's body or its notes, from lines to HTML."""
