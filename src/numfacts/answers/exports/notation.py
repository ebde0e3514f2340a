"""Numbers and addresses in the plain forms that both exports need."""

import re
from decimal import Decimal
from urllib.parse import quote

ITEM = re.compile(r"Q[1-9]\d*")


def plain_decimal(number: float) -> str:
    """With no exponent, and none of binary arithmetic's digits."""
    return f"{Decimal(repr(number)).normalize() + 0:f}"


def web_address(url: str | None) -> str | None:
    """With whatever could end a string, a column or a line, or start a comment, percent-encoded."""
    if not url or not re.match(r"(?i)https?://[^/\s]", url.strip()):
        return None
    return quote(url.strip(), safe="%/:?#@!$&'()+,;=~", errors="replace")
