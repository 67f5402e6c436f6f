"""One slide: its passages, its look and its widgets' blocks."""
