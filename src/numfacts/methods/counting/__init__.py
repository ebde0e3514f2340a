"""Counts: how many objects a document's subject has. What all counters share, and the default one."""
