"""What each screen asks for, as plain calls with plain data in and out. Nothing here knows of a web framework.

A call takes the `Context` and one dictionary of fields, and raises InputError for anything that it cannot use. One that
takes long checks its fields and returns a `Job`. `calls.CALLS` lists them all.
"""
