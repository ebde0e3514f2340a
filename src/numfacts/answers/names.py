"""When two spellings are one name."""

import re
import unicodedata

_DESCRIPTION = re.compile(
    r"(?:[Tt](?:he|his|hat|hese|hose|hey|heir|hem)|[Ii]ts?|[Hh](?:e|is|er|im)|[Ss]he|[Ww](?:e|hich|ho)|[Oo]ur|I|[Mm]y"
    r"|[Aa]n?|us|[Yy]ou|[Bb]oth|[Ee]ach)(?: [^A-ZÀ-Þ]*)?"
)
_MARKS = re.compile(r"[\u0300-\u036f.'’]")
_POSSESSIVE = re.compile(r"['’]s$")
_WORD = re.compile(r"[\w+#]+")
_SHORT_FORMS = {"st": "saint", "mt": "mount"}
_QUALIFIER = re.compile(r",\s.*|\s\(.*")
_TRIMMINGS = re.compile(
    r"^(?:city|town|village|municipality|borough) of "
    r"| (?:inc|corp|corporation|co|company|ltd|limited|plc|llc|ag|sa|nv)$"
)


def is_name(entity: str) -> bool:
    """ "It" and "the company" are somebody else in each document."""
    return not _DESCRIPTION.fullmatch(entity)


def name_key(name: str) -> str:
    """The same whatever the letter case, accents, punctuation and article."""
    text = _POSSESSIVE.sub("", name).casefold().replace("&", " and ").replace("_", " ")
    words = _WORD.findall(_MARKS.sub("", text if text.isascii() else unicodedata.normalize("NFKD", text)))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    if len(words) > 1:
        words[0] = _SHORT_FORMS.get(words[0], words[0])
    return " ".join(words) or name


def owner_key(entity: str) -> str | None:
    """What facts about one entity share. None if only those of one document share it."""
    return name_key(entity) if entity and is_name(entity) else None


def local_owner_key(entity: str, document: str) -> str:
    return f"{name_key(entity)}\t{document}"


def short_key(key: str) -> str:
    """Without a legal form or a "city of"."""
    return _TRIMMINGS.sub("", key)


def unqualified(name: str) -> str:
    """ "Springfield" for "Springfield, Ohio" and "Springfield (band)"."""
    return _QUALIFIER.sub("", name) or name
