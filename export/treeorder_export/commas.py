"""Training trees with their commas attached the other way.

UD hangs a comma from the phrase that it sets off. Its early releases, and many people, hang it from that
phrase's head. A model that has seen only one way puts the other's commas anywhere.
"""

import random

from treeorder.readers.conllu import Sentence

_MARKS = (",", ";", ":")
_LISTED = ("conj", "list")


def raise_commas(sentence: Sentence, chance: random.Random) -> Sentence:
    """Each comma at the edge of its phrase moves up a level. Those of lists move half of the time."""
    rows = sentence.rows
    heads = {row.id: row.head for row in rows}
    first, last = {row.id: row.id for row in rows}, {row.id: row.id for row in rows}
    for row in rows:
        head = row.head
        for _ in rows:  # bounded, since the tree is not checked yet
            if head not in heads:
                break
            first[head], last[head] = min(first[head], row.id), max(last[head], row.id)
            head = heads[head]
    kept = _LISTED if chance.random() < 0.5 else ()
    movable = {row.id for row in rows if row.head and row.deprel not in kept}
    return sentence._replace(
        rows=[
            row._replace(head=heads[row.head])
            if row.deprel == "punct"
            and row.lemma in _MARKS
            and row.head in movable
            and row.id in (first[row.head], last[row.head])
            else row
            for row in rows
        ]
    )
