"""What notebooks show, as panels. Each module is imported only once a widget has a use for it."""
