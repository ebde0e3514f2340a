"""CINEX (Mirza et al., 2018): counts by a sequence tagger that learns from a knowledge base."""
