"""Counts: how many objects a document's subject has.

All counters share `mentions`, `consolidation` and `relations`. The default one, in `method`, goes from `phrases`
through `lists`, `ties` and the `subject` to `statements`, of which `history` picks the present or final figure.
"""
