"""The ways of finding facts: one folder each, behind the protocol in `protocol.py`."""
