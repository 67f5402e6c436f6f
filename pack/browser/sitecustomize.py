"""Runs in the browser, before anything else. _start.py undoes both of these."""

import gc
import sys

gc.disable()  # starting up makes many objects and almost no garbage

# Pyodide's C imports asyncio as it boots, and uses it only if something is awaited.
sys.modules["asyncio"] = type(sys)("asyncio")
vars(sys.modules["asyncio"])["__getattr__"] = lambda name: getattr(__import__("asyncio"), name)
