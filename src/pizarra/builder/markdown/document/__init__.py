"""The file as a whole: its front matter, includes and code, and where its slides divide."""
