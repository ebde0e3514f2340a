"""From facts to answers: a table, verdicts against a knowledge base, and search. docs/answers.md describes them."""
