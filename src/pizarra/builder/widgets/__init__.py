"""From a widget's code to a loaded widget: its controls, files, packages and still frame."""
