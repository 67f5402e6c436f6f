"""Python-Markdown's parser and processors, which `converter` puts together."""
