"""Portuguese conjugation, as Brazil spells it: regular endings, vowel changes, and the irregular verbs."""

import re
from functools import lru_cache

from treeorder.lang.romance import cells
from treeorder.lang.romance.irregular import (
    PART_OF_TENSE,
    UNSTRESSED_SLOTS,
    Irregulars,
    Parts,
    agree_participle,
    replace_last,
)

_TER = (
    "preterite tive tiveste teve tivemos tivestes tiveram; "
    "imperfect tinha tinhas tinha tínhamos tínheis tinham"
)
_VIR = (
    "preterite vim vieste veio viemos viestes vieram; imperfect vinha vinhas vinha vínhamos vínheis vinham; "
    "participle vindo"
)
_VER = "present vejo vês vê vemos vedes veem; preterite vi viste viu vimos vistes viram; participle visto"
_LER = "present leio lês lê lemos ledes leem"
_POR = (
    "present ponho pões põe pomos pondes põem; preterite pus puseste pôs pusemos pusestes puseram; "
    "imperfect punha punhas punha púnhamos púnheis punham; participle posto; gerund pondo; future por"
)
_SER_AND_IR = "preterite fui foste foi fomos fostes foram"


def _compounds(prefixes: str, verb: str, parts: str) -> dict[str, str]:
    """Named one by one, since "bater" is no compound of "ter"."""
    return {prefix + verb: re.sub(r"(?<=\w) (?=\w)", " " + prefix, parts) for prefix in prefixes.split(" ")}


_IRREGULARS = Irregulars(
    {
        "ser": "present sou és é somos sois são; yo sejo; "
        f"imperfect era eras era éramos éreis eram; {_SER_AND_IR}",
        "ir": f"present vou vais vai vamos ides vão; subjunctive vá vás vá vamos vades vão; {_SER_AND_IR}",
        "estar": "present estou estás está estamos estais estão; subjunctive esteja estejas esteja estejamos "
        "estejais estejam; preterite estive estiveste esteve estivemos estivestes estiveram",
        "haver": "present hei hás há havemos haveis hão; yo hajo; "
        "preterite houve houveste houve houvemos houvestes houveram",
        "dar": "present dou dás dá damos dais dão; subjunctive dê dês dê demos deis deem; "
        "preterite dei deste deu demos destes deram",
        "saber": "present sei sabes sabe sabemos sabeis sabem; yo saibo; "
        "preterite soube soubeste soube soubemos soubestes souberam",
        "caber": "yo caibo; preterite coube coubeste coube coubemos coubestes couberam",
        "poder": "yo posso; preterite pude pudeste pôde pudemos pudestes puderam",
        "querer": "present quero queres quer queremos quereis querem; yo queiro; "
        "preterite quis quiseste quis quisemos quisestes quiseram",
        "requerer": "present requeiro requeres requer requeremos requereis requerem",
        "ter": f"present tenho tens tem temos tendes têm; {_TER}",
        **_compounds(
            "man ob con de re abs entre a sus", "ter", f"present tenho téns tém temos tendes têm; {_TER}"
        ),
        "vir": f"present venho vens vem vimos vindes vêm; {_VIR}",
        **_compounds("inter pro con ad sobre", "vir", f"present venho véns vém vimos vindes vêm; {_VIR}"),
        **_compounds(" pre re ante entre", "ver", _VER),
        **_compounds(" re", "ler", _LER),
        **_compounds(" des", "crer", "present creio crês crê cremos credes creem"),
        **_compounds(" sor", "rir", "present rio ris ri rimos rides riem"),
        "pôr": _POR,
        "-por": _POR,
        "-fazer": "yo faço; preterite fiz fizeste fez fizemos fizestes fizeram; future far; participle feito",
        "-dizer": "yo digo; preterite disse disseste disse dissemos dissestes disseram; "
        "future dir; participle dito",
        "trazer": "yo trago; preterite trouxe trouxeste trouxe trouxemos trouxestes trouxeram; future trar",
        "perder": "yo perco",
        "-valer": "yo valho",
        "ouvir": "yo ouço",
        "-pedir": "yo peço",
        "medir": "yo meço",
        "-screver": "participle scrito",
        "-abrir": "participle aberto",
        "-cobrir": "participle coberto",
        "pagar": "participle pago",
        "gastar": "participle gasto",
        "ganhar": "participle ganho",
    }
)
_E_TO_I = re.compile(r"e(?:[^aeiou]+|gu)ir$")
_O_TO_U = ("dormir", "cobrir", "tossir", "engolir")
_U_TO_O = re.compile(r"(?:^sub|fug|^sum|consum|acud|cusp|entup)ir$")
_LIKE_EAR = ("mediar", "ansiar", "incendiar", "odiar")
_STRESSED_STEMS = {"proibir": "proíb", "reunir": "reún", "saudar": "saúd", "prevenir": "previn"}

_ENDINGS = {
    tense: {kind: endings.split(" ") for kinds, endings in rows.items() for kind in kinds}
    for tense, rows in {
        cells.PRESENT: {"a": "o as a amos ais am", "e": "o es e emos eis em", "i": "o es e imos is em"},
        cells.SUBJUNCTIVE: {"a": "e es e emos eis em", "ei": "a as a amos ais am"},
        cells.IMPERFECT: {"a": "ava avas ava ávamos áveis avam", "ei": "ia ias ia íamos íeis iam"},
        cells.PRETERITE: {
            "a": "ei aste ou amos astes aram",
            "e": "i este eu emos estes eram",
            "i": "i iste iu imos istes iram",
        },
        cells.FUTURE: {"aei": "ei ás á emos eis ão"},
        cells.CONDITIONAL: {"aei": "ia ias ia íamos íeis iam"},
        cells.PLUPERFECT: {"aei": "ra ras ra ramos reis ram"},
        cells.PAST_SUBJUNCTIVE: {"aei": "sse sses sse ssemos sseis ssem"},
        cells.FUTURE_SUBJUNCTIVE: {"aei": "r res r rmos rdes rem"},
        cells.INFINITIVE: {"aei": " es  mos des em"},
    }.items()
}
# After a vowel, a stressed i takes an accent unless its syllable ends in u, r or n.
_HIATUS = re.compile(r"(?:(?<=[ao])|(?<=[^gq]u))i(?=$|a|s|mos|d|r[ae])")


@lru_cache(maxsize=512)
def conjugate(lemma: str, tense: str, slot: int) -> str:
    parts, kind = _IRREGULARS.find(lemma), lemma[-2] if lemma[-2] in "ai" else "e"
    if PART_OF_TENSE.get(tense) in parts:
        return parts[PART_OF_TENSE[tense]][slot]
    if not parts and (len(lemma) < 3 or lemma[-2] in "oô"):
        return lemma
    if tense == cells.PARTICIPLE:
        regular = _join(lemma, lemma[:-2], "ado" if kind == "a" else "ido")
        return agree_participle(parts.get("participle", (regular,))[0], slot)
    if tense == cells.GERUND:
        return lemma[:-1] + "ndo"
    if tense == cells.IMPERATIVE:
        if slot in (1, 4):
            return conjugate(lemma, cells.PRESENT, 2 if slot == 1 else 4).removesuffix("s")
        tense = cells.SUBJUNCTIVE
        if "subjunctive" in parts:
            return parts["subjunctive"][slot]
    ending = _ENDINGS[tense][kind][slot]
    if tense == cells.INFINITIVE:
        return _join(lemma, lemma[:-2], lemma[-2:].replace("ô", "o") + ending) if ending else lemma
    if tense in (cells.FUTURE, cells.CONDITIONAL):
        return parts.get("future", (lemma,))[0] + ending
    if tense in (cells.PLUPERFECT, cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
        return _from_preterite(lemma, parts, tense, slot) + ending
    if tense in (cells.IMPERFECT, cells.PRETERITE):
        return _join(lemma, lemma[:-2], ending)
    return _present(lemma, parts, tense, slot, ending)


def _from_preterite(lemma: str, parts: Parts, tense: str, slot: int) -> str:
    stem = conjugate(lemma, cells.PRETERITE, 5).removesuffix("ram")
    if tense == cells.FUTURE_SUBJUNCTIVE:
        return stem[:-1] + "i" if stem[-1] == "í" and slot not in (1, 5) else stem
    if slot not in UNSTRESSED_SLOTS:
        return stem
    accents = {"a": "á", "e": "é" if "preterite" in parts else "ê", "i": "í", "o": "ô"}
    return stem[:-1] + accents.get(stem[-1], stem[-1])


def _present(lemma: str, parts: Parts, tense: str, slot: int, ending: str) -> str:
    stem, is_stressed = lemma[:-2], slot not in UNSTRESSED_SLOTS
    like_first_person = tense == cells.SUBJUNCTIVE or slot == 0
    first_person = parts.get("yo") or parts.get("present")
    if first_person and like_first_person:
        return first_person[0][:-1] + ending
    if is_stressed and lemma in _STRESSED_STEMS:
        stem = _STRESSED_STEMS[lemma]
    elif is_stressed and lemma.endswith(("ear", *_LIKE_EAR)):
        stem = stem[:-1] + "ei"
    elif _E_TO_I.search(lemma) and (like_first_person or (is_stressed and lemma.endswith("gredir"))):
        stem = replace_last(stem, "e", "i")
    elif like_first_person:
        stem = replace_last(stem, "o", "u") if lemma.endswith(_O_TO_U) else stem + "i" * lemma.endswith("air")
    elif is_stressed:
        if _U_TO_O.search(lemma):
            stem = replace_last(stem, "u", "o")
        elif lemma.endswith(("construir", "destruir", "oer")):
            return stem[:-1] + ("oem" if slot == 5 else "ói" + ending[1:])
        elif slot != 5 and lemma.endswith(("air", "uir")) and not lemma.endswith(("guir", "quir")):
            return stem + "i" + ending[1:]
        elif slot == 2 and lemma.endswith(("azer", "izer", "uzir")):
            return stem
    return _join(lemma, stem, ending)


def _join(lemma: str, stem: str, ending: str) -> str:
    """Spelling follows sound: "fiquei", "conheço", "saída"."""
    if lemma.endswith("ar"):
        changes = (("c", "qu"), ("g", "gu"), ("ç", "c")) if ending[0] == "e" else ()
    elif ending[0] == "i":
        return stem[:-2] + _HIATUS.sub(
            lambda i: "í" if i.start() == len(stem[-2:]) else "i", stem[-2:] + ending
        )
    else:
        changes = (("gu", "g"), ("g", "j"), ("c", "ç")) if ending[0] in "ao" else ()
    for old, new in changes:
        if stem.endswith(old):
            return stem.removesuffix(old) + new + ending
    return stem + ending
