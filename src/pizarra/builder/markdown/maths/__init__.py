"""Formulas: found, numbered, given their macros, and typeset by KaTeX."""
