"""What runs through a lecture: numbers, footnotes, works cited and named links."""
