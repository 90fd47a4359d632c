"""Which names that start with "Le" or "Les" are places."""

import re

from treeorder.words.word_lists import word_lists

_PLACES = word_lists(__file__, "places").word_sets("after")
# Only places are built so: "Le Puy-en-Velay", "Les Sables-d'Olonne", "Le Mont-Saint-Michel".
_TOPONYM = re.compile(r"-(?:sur|sous|en|l[eè]s?|la|des?|du|aux?|Sainte?)-|-[dl]['’]")


def names_place(article: str, rest: str) -> bool:
    """Whether a name is known to be a place. `rest` is all that follows its article."""
    known = _PLACES.get(article.lower(), ())
    whole = rest.lower().replace("’", "'")
    # A station or a district is named after its town: "Le Havre centre", "Le Mans-Nord".
    return whole in known or re.split("[ ,-]", whole)[0] in known or _TOPONYM.search(rest) is not None
