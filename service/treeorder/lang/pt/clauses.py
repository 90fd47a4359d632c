"""Where Portuguese puts clitics."""

from treeorder.lang.romance.iberian_clause import IberianClause
from treeorder.lang.romance.traits import Traits
from treeorder.words.word_lists import word_lists

TRAITS = Traits.read(__file__)


class PortugueseClause(IberianClause):
    traits, words = TRAITS, word_lists(__file__, "order")["clauses"]

    def bind_later(self, *, is_denied: bool) -> bool:
        """Clitics stay after the first verb if the scorer put them there, unless a negation draws them."""
        places, verbs, clitics, hosts = self.places, self.verbs, self.clitics, self.hosts()
        place, is_accusative = places[clitics[0]], self.kind_of(clitics[0]) == "direct"
        # Brazil opens a sentence with "me", and writes "não vai me ver", but no one does either with "o".
        follows = place > places[verbs[0]] or (is_accusative and not (place or is_denied))
        is_drawn = self.form in ("Fin", "Imp") and any(map(self._draws, self.adverbs + self.subjects))
        if later := [host for host in hosts if places[host] < place] or hosts * (follows and is_accusative):
            self.draft.bind((), later[-1], clitics)
        elif follows and len(verbs) > 1 and not (is_drawn and is_accusative):
            self.draft.bind(clitics, verbs[1])
        elif follows and not is_drawn and self.form != "Part":
            self.draft.bind((), verbs[0], clitics)
        else:
            return False
        return True

    def _draws(self, word: int) -> bool:
        leads = self.places[word] < self.places[self.verbs[0]]
        return self.keys[word] == "não" or (leads and self.keys[word] in self.words.negative_words)


settle = PortugueseClause.settle_all
