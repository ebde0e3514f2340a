"""Schemas: the relations that a user asks for by name. docs/relations.md gives the format."""

from numfacts.schemas.files import BUILT_IN, load_schema
from numfacts.schemas.names import Names
from numfacts.schemas.schema import Relation, Schema

__all__ = ["BUILT_IN", "Names", "Relation", "Schema", "load_schema"]
