"""The exercises. A file has a function to write, its checks, and a figure that it drives."""
