"""One spelling for the relations, tags and features of every UD release, in any letter case."""

import re
from functools import lru_cache

from treeorder.errors import TreeOrderError, quote
from treeorder.tree.model import Features


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RELATIONS = _words(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated "
    "expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum "
    "root vocative xcomp"
)
UPOS = _words("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
VERSION_1 = {
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dobj": "obj",
    "foreign": "flat:foreign",
    "mwe": "fixed",
    "name": "flat",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "remnant": "orphan",
}
_RENAMED = {
    "en": {f"{base}:{old}": f"{base}:unmarked" for base in ("nmod", "obl") for old in ("tmod", "npmod")},
}
_SPELT_OUT = dict.fromkeys(("pas", "passiv", "passive", "passif"), "pass") | {"possessive": "poss"}
# These schemes choose other heads than UD does, so renaming their labels would give a wrong tree.
_SPACY = _words(
    "acomp agent attr dative intj meta nn npadvmod oprd pcomp pobj poss preconj predet prep prt "
    "quantmod relcl"
)
_FEATURE_NAMES = {
    name.lower(): name
    for name in _words(
        "AdpType AdvType ConjType ExtPos NameType NounClass NounType NumForm NumType PartType PrepCase "
        "PronType PunctSide PunctType VerbForm VerbType"
    )
} | {"negative": "Polarity"}
_SUBTYPE = re.compile(r"[\w:-]+")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*(\[[A-Za-z0-9]+\])?")
_HINT = re.compile(r"[+-]?[0-9]{1,4}")
MOST_FEATURES = 32

WrittenFeatures = str | tuple[tuple[str, str | int | None], ...]


def normalise_relation(label: str, language: str) -> tuple[str, bool]:
    """The current name of a relation, and whether that is a renaming."""
    lowered = label.strip().lower()
    base, colon, subtype = lowered.partition(":")
    if base in _SPACY:
        raise TreeOrderError(
            "unknown_relation",
            f"{quote(label)} is a spaCy label, not a UD relation, and spaCy's trees have other heads; "
            "use a UD parser",
        )
    if (base not in RELATIONS and base not in VERSION_1) or (colon and not _SUBTYPE.fullmatch(subtype)):
        raise TreeOrderError(
            "unknown_relation", f"{quote(label)} is not a UD relation, such as nsubj, obj or det"
        )
    # Read as its base alone, "aux:passive" would turn "is bitten" into "is biting".
    subtype = _SPELT_OUT.get(subtype, subtype)
    current = VERSION_1.get(base, base) + colon + subtype
    current = _RENAMED.get(language, {}).get(current, current)
    return current, current != lowered


def normalise_upos(tag: str) -> str:
    """The current name of a tag, or "" for none."""
    upper = tag.strip().upper()
    if upper in UPOS:
        return upper
    if upper == "CONJ":
        return "CCONJ"
    if upper in ("", "_"):
        return ""
    remedy = "in brackets, a word with spaces goes in quotes"
    raise TreeOrderError("unknown_upos", f"{quote(tag)} is not a UPOS tag, such as NOUN or VERB; {remedy}")


def normalise_features(written: WrittenFeatures) -> tuple[Features, int]:
    """The features in a CoNLL-U string or an object's items, and the `lin` hint (0 if none)."""
    items = (
        split_features(written) if isinstance(written, str) else [(k, v) for k, v in written if v is not None]
    )
    if len(items) > MOST_FEATURES:
        raise TreeOrderError("bad_feature", f"it has {len(items)} features; the limit is {MOST_FEATURES}")
    features: dict[str, str] = {}
    for written_name, written_value in items:
        name, value = _normalise_feature(written_name, written_value)
        if features.setdefault(name, value) != value:
            raise TreeOrderError(
                "bad_feature",
                f"the feature {name} has two values, {quote(features[name])} and {quote(value)}",
            )
    # The shared task's training files keep each word's true position here.
    features.pop("Original_id", None)
    hint = features.pop("Lin", "0")
    if not _HINT.fullmatch(hint):
        raise TreeOrderError(
            "bad_feature", f"the hint lin is {quote(hint)}, not a signed whole number such as +1 or -2"
        )
    return Features(features), int(hint)


@lru_cache(maxsize=512)
def _normalise_feature(written_name: str, written_value: str | int) -> tuple[str, str]:
    name, value = written_name.strip().lower(), str(written_value).strip()
    if not _NAME.fullmatch(name) or not value:
        raise TreeOrderError(
            "bad_feature", f"the feature {quote(f'{written_name}={value}')} is not written Name=Value"
        )
    stem, bracket, layer = name.partition("[")
    name = _FEATURE_NAMES.get(stem, stem.capitalize()) + bracket + layer
    return name, ",".join(sorted(part.capitalize() for part in value.split(",")))


def split_features(written: str) -> tuple[tuple[str, str], ...]:
    """`A=b|C=d` as (name, value) pairs, unchecked."""
    return tuple([part.partition("=")[::2] for part in written.split("|") if part.strip() not in ("", "_")])
