"""The regular feminine and plural of French nouns and adjectives, and the forms of determiners."""

from treeorder.lang.romance.grammar import quarter_table

_CLOSED = quarter_table(
    """le la les les; un une des des; ce cette ces ces; du: du de_la des des; tout toute tous toutes;
    quel quelle quels quelles; tel telle tels telles; nul nulle nuls nulles; aucun aucune aucuns aucunes;
    certain certaine certains certaines; quelque quelque quelques quelques; divers diverse divers diverses;
    différent différente différents différentes; ledit ladite lesdits lesdites; celui celle ceux celles;
    celui-ci celle-ci ceux-ci celles-ci; celui-là celle-là ceux-là celles-là; chacun chacune chacun chacune;
    lequel laquelle lesquels lesquelles; quelqu'un quelqu'une quelques-uns quelques-unes;
    autre autre autres autres; même même mêmes mêmes; mien mienne miens miennes; tien tienne tiens tiennes;
    sien sienne siens siennes; nôtre nôtre nôtres nôtres; vôtre vôtre vôtres vôtres"""
)
_FEMININES = (
    *(("eau", "elle"), ("eux", "euse"), ("ateur", "atrice"), ("cteur", "ctrice"), ("érieur", "érieure")),
    *(("eur", "euse"), ("el", "elle"), ("eil", "eille"), ("en", "enne"), ("on", "onne"), ("et", "ette")),
    *(("er", "ère"), ("f", "ve"), ("e", "e")),
)


def decline(lemma: str, tag: str, quarter: int) -> str:
    if tag in ("DET", "PRON", "NUM"):
        if tag == "PRON" and lemma == "ce":
            return lemma
        if tag != "DET" and lemma == "un":
            return ("un", "une", "uns", "unes")[quarter % 2 if tag == "NUM" else quarter]
        return _CLOSED[lemma][quarter].replace("_", " ") if lemma in _CLOSED else lemma
    if tag == "ADJ" and lemma in ("tout", "tel", "quel", "nul"):
        return _CLOSED[lemma][quarter]
    if quarter % 2 and (tag == "ADJ" or lemma.endswith(("ateur", "cteur", "ien", "ier"))):
        old, new = next((pair for pair in _FEMININES if lemma.endswith(pair[0])), ("", "e"))
        lemma = lemma.removesuffix(old) + new
    if quarter < 2 or lemma.endswith(("s", "x", "z")):
        return lemma
    if lemma in ("œil", "oeil"):
        return "yeux"
    if lemma.endswith(("au", "eu")):
        return lemma + "x"
    return lemma[:-1] + "ux" if lemma.endswith("al") else lemma + "s"
