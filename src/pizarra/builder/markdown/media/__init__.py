"""What a slide points to: files, other lectures, pictures, films and diagrams."""
