"""Code that a student writes: exercises and cells. Imported only by lectures that have them."""
