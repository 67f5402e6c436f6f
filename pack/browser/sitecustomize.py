"""Runs in the browser, before anything else. _start.py turns the collector back on."""

import gc

gc.disable()  # starting up makes many objects and almost no garbage
