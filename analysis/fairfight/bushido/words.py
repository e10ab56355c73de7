"""Reading the words of a card as people type them."""

import re
import unicodedata
from functools import lru_cache

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")


def plain(text: str) -> str:
    """The text with full-width characters, odd spaces and typographic dashes made ordinary."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip()


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    """What all spellings of a name share: no case, spaces or hyphens, and British words."""
    squeezed = re.sub(r"[\W_]+", "", plain(name).casefold())
    return squeezed.replace("defense", "defence").replace("armor", "armour")
