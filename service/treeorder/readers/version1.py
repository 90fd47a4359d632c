"""Trees of UD version 1 differ from today's in more than their labels."""

from treeorder.tree.model import Token

_PREDICATES = ("VERB", "AUX", "ADJ", "ADV")


def upgrade(tokens: list[Token], head_ids: list[int], *, written: bool) -> None:
    """Rewrites both lists: `nmod` of a predicate is `obl`, and a conjunction moves to the last conjunct."""
    upos = {token.id: token.upos for token in tokens}
    conjuncts: dict[int, list[Token]] = {}
    conjunctions: dict[int, list[int]] = {}
    commas: dict[int, list[int]] = {}
    for at, (token, head) in enumerate(zip(tokens, head_ids, strict=True)):
        if token.deprel in ("nmod", "nmod:unmarked", "nmod:agent") and upos.get(head) in _PREDICATES:
            tokens[at] = token._replace(deprel=token.deprel.replace("nmod", "obl"))
        elif token.deprel == "conj":
            conjuncts.setdefault(head, []).append(token)
        elif token.deprel == "cc":
            conjunctions.setdefault(head, []).append(at)
        elif token.deprel == "punct" and token.lemma == "," and token.literal is None and not token.hint:
            commas.setdefault(head, []).append(at)
    for head, later in conjuncts.items():
        if head not in conjunctions or any(conjunct.id in conjunctions for conjunct in later):
            continue
        if not written:
            later.sort(key=lambda conjunct: (conjunct.hint, conjunct.lemma, conjunct.feats.pairs))
        for at, conjunct in zip(conjunctions[head], reversed(later), strict=False):
            head_ids[at] = conjunct.id
        if len(later) > 1:
            for at, conjunct in zip(commas.get(head, ()), later, strict=False):
                head_ids[at] = conjunct.id
