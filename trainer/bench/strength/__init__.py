"""How well the engine plays, and how far its figures can be trusted.

Each is run as `python -m trainer.bench.strength.NAME`.
"""
