"""The browser front: a local server, and pages that stand alone."""
