"""One file for each command, loaded only when it is run.

An import inside a function spares an input error or `--json` the wait for rich, numpy or the grading.
"""
