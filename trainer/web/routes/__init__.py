"""The JSON routes, one module a screen."""
