"""The browser front: a local server, the static site, and pages that stand alone."""
