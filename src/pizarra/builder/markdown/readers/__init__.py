"""From a file to a tree: `blocks`, then `inlines`, then `nesting`."""
