"""Spanish conjugation: regular endings, stem changes, spelling changes, and the irregular verbs."""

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
from treeorder.words.sentence import word_set

_IRREGULARS = Irregulars(
    {
        "ser": "present soy eres es somos sois son; subjunctive sea seas sea seamos seáis sean; command sé; "
        "preterite fui fuiste fue fuimos fuisteis fueron; imperfect era eras era éramos erais eran",
        "ir": "present voy vas va vamos vais van; subjunctive vaya vayas vaya vayamos vayáis vayan; "
        "command ve; preterite fui fuiste fue fuimos fuisteis fueron; "
        "imperfect iba ibas iba íbamos ibais iban; gerund yendo",
        "estar": "present estoy estás está estamos estáis están; strong estuv; "
        "subjunctive esté estés esté estemos estéis estén",
        "haber": "present he has ha hemos habéis han; subjunctive haya hayas haya hayamos hayáis hayan; "
        "strong hub; future habr",
        "dar": "present doy das da damos dais dan; subjunctive dé des dé demos deis den; "
        "preterite di diste dio dimos disteis dieron",
        "ver": "present veo ves ve vemos veis ven; yo veo; preterite vi viste vio vimos visteis vieron; "
        "imperfect veía veías veía veíamos veíais veían; participle visto",
        "prever": "present preveo prevés prevé prevemos prevéis prevén; yo preveo; participle previsto; "
        "imperfect preveía preveías preveía preveíamos preveíais preveían",
        "saber": "present sé sabes sabe sabemos sabéis saben; yo sepo; strong sup; future sabr",
        "caber": "yo quepo; strong cup; future cabr",
        "poder": "strong pud; future podr; gerund pudiendo",
        "querer": "strong quis; future querr",
        "andar": "strong anduv",
        "oler": "present huelo hueles huele olemos oléis huelen; "
        "subjunctive huela huelas huela olamos oláis huelan",
        "-oír": "present oigo oyes oye oímos oís oyen; yo oigo",
        "-reír": "present río ríes ríe reímos reís ríen; subjunctive ría rías ría riamos riáis rían; "
        "preterite reí reíste rio reímos reísteis rieron; gerund riendo",
        "-tener": "yo tengo; strong tuv; future tendr; command ten",
        "-poner": "yo pongo; strong pus; future pondr; command pon; participle puesto",
        "-venir": "yo vengo; strong vin; future vendr; command ven",
        "-hacer": "yo hago; strong hic; future har; command haz; participle hecho",
        "-facer": "yo fago; strong fic; future far; participle fecho",
        "decir": "yo digo; strong dij; future dir; command di; participle dicho",
        "-decir": "yo digo; strong dij; participle dicho",
        "bendecir": "yo bendigo; strong bendij",
        "-traer": "yo traigo; strong traj",
        "-caer": "yo caigo",
        "-salir": "yo salgo; future saldr; command sal",
        "-valer": "yo valgo; future valdr",
        "-ducir": "strong duj",
        "-olver": "participle uelto",
        "-scribir": "participle scrito",
        "-abrir": "participle abierto",
        "-cubrir": "participle cubierto",
        "morir": "participle muerto",
        "romper": "participle roto",
        "imprimir": "participle impreso",
    }
)
_E_TO_IE = re.compile(
    r"(?:quer|perd|defend|[ae]scend|encend|trascend|(?<!pre)tend|vert|ten)er$|(?:cerr|pens(?<!compens)(?<!dispens)"
    r"|empez|comenz|tropez|despert|acert|concert|calent|alent|recomend|encomend|enmend|merend|arrend|confes"
    r"|atraves|gobern|manifest|apret|quebr|sembr|tembl|enterr|desterr|pleg|freg|^(?:de|re)?neg|^(?:des)?hel"
    r"|^(?:a)?sent|^nev|^reg|^ceg|^tent|revent)ar$"
)
_O_TO_UE = re.compile(
    r"(?:pod|olv|mov|llov|mord|torc|^(?:d|s|m|dem)ol|^(?:re|es)?coc)er$|(?:dorm|mor)ir$|(?:cont|encontr|mostr"
    r"|prob|cord|^(?:re)?cost|acost|apost|^(?:sobre)?vol|^(?:re)?son|soñ|colg|forz|almorz|renov|^rog|^rod|solt"
    r"|consol|pobl|volc|tost|^col|^tron|sold|avergonz)ar$"
)
_STRESSED_I = re.compile(
    r"(?:env|conf|^f|^gu|var|ampl|^cr|enfr|vac|desv|desaf|esqu|^esp|^l|^al|graf|aver|^roc)iar$"
)
_STRESSED_STEMS = {"prohibir": "prohíb", "reunir": "reún", "aislar": "aísl", "rehusar": "rehús"}
_STRESSED_STEMS |= {"jugar": "jueg", "adquirir": "adquier", "inquirir": "inquier"}
_KEEPING_E = word_set("sumergir convergir divergir agredir transgredir")
_LAST_VOWEL_IS_E = re.compile(r"e(?:[^aeiou]+|gu)$")
_E_TO_IE_IN_IR = re.compile(r"e(?:r|rt|nt|rn)$|herv$|ven$")

_ENDINGS = {
    tense: {kind: endings.split() for kinds, endings in rows.items() for kind in kinds}
    for tense, rows in {
        cells.PRESENT: {"a": "o as a amos áis an", "e": "o es e emos éis en", "i": "o es e imos ís en"},
        cells.SUBJUNCTIVE: {"a": "e es e emos éis en", "ei": "a as a amos áis an"},
        cells.IMPERFECT: {"a": "aba abas aba ábamos abais aban", "ei": "ía ías ía íamos íais ían"},
        cells.PRETERITE: {"a": "é aste ó amos asteis aron", "ei": "í iste ió imos isteis ieron"},
        cells.FUTURE: {"aei": "é ás á emos éis án"},
        cells.CONDITIONAL: {"aei": "ía ías ía íamos íais ían"},
        cells.PAST_SUBJUNCTIVE: {"aei": "ra ras ra ramos rais ran"},
        cells.FUTURE_SUBJUNCTIVE: {"aei": "re res re remos reis ren"},
    }.items()
}
_STRONG_ENDINGS = ["e", "iste", "o", "imos", "isteis", "ieron"]
ACUTE = str.maketrans("aeiou", "áéíóú")


@lru_cache(maxsize=512)
def conjugate(lemma: str, tense: str, slot: int) -> str:
    parts, kind = _IRREGULARS.find(lemma), lemma[-2].replace("í", "i")
    if PART_OF_TENSE.get(tense) in parts:
        return parts[PART_OF_TENSE[tense]][slot]
    if tense == cells.INFINITIVE or not (lemma[:-2] or parts):
        return lemma
    if tense == cells.PARTICIPLE:
        regular = _join(lemma, lemma[:-2], "ado" if kind == "a" else "ido")
        return agree_participle(parts.get("participle", (regular,))[0], slot)
    if tense == cells.GERUND:
        return _join(lemma, _weak_stem(lemma), "ando" if kind == "a" else "iendo")
    if tense == cells.IMPERATIVE:
        return _command(lemma, parts, slot)
    if tense == cells.PLUPERFECT:
        tense = cells.PAST_SUBJUNCTIVE
    ending = _ENDINGS[tense][kind][slot]
    if tense in (cells.FUTURE, cells.CONDITIONAL):
        return parts.get("future", (lemma.replace("ír", "ir"),))[0] + ending
    if tense in (cells.PAST_SUBJUNCTIVE, cells.FUTURE_SUBJUNCTIVE):
        stem = conjugate(lemma, cells.PRETERITE, 5).removesuffix("ron")
        return (stem[:-1] + stem[-1].translate(ACUTE) if slot == 3 else stem) + ending
    if tense == cells.PRETERITE:
        if "strong" not in parts:
            return _join(lemma, _weak_stem(lemma) if slot in (2, 5) else lemma[:-2], ending)
        return re.sub("co$", "zo", parts["strong"][0] + _STRONG_ENDINGS[slot]).replace("jieron", "jeron")
    if tense == cells.IMPERFECT:
        return lemma[:-2] + ending
    if "yo" in parts and (tense == cells.SUBJUNCTIVE or slot == 0):
        return parts["yo"][0][:-1] + ending
    if slot not in UNSTRESSED_SLOTS:
        return _join(lemma, _stressed_stem(lemma), ending)
    return _join(lemma, _weak_stem(lemma) if tense == cells.SUBJUNCTIVE else lemma[:-2], ending)


def _command(lemma: str, parts: Parts, slot: int) -> str:
    if slot == 4:
        return lemma[:-1] + "d"
    if slot != 1:
        return conjugate(lemma, cells.SUBJUNCTIVE, slot)
    if "command" not in parts:
        return conjugate(lemma, cells.PRESENT, 2)
    short = parts["command"][0]
    return short[:-2] + short[-2].translate(ACUTE) + "n" if len(short) > 3 and short[-1] == "n" else short


def _stressed_stem(lemma: str) -> str:
    stem = lemma[:-2]
    if lemma in _STRESSED_STEMS:
        return _STRESSED_STEMS[lemma]
    if _O_TO_UE.search(lemma):
        return replace_last(stem, "o", "üe" if "gonz" in stem else "ue")
    if _E_TO_IE.search(lemma):
        return replace_last(stem, "e", "ie")
    if _changes_e_in_ir(lemma):
        return replace_last(stem, "e", "ie" if _E_TO_IE_IN_IR.search(stem) else "i")
    if _STRESSED_I.search(lemma) or (lemma.endswith("uar") and not lemma.endswith(("guar", "cuar"))):
        return stem[:-1] + stem[-1].translate(ACUTE)
    return stem


def _weak_stem(lemma: str) -> str:
    """The stem of "pidió" and "durmiendo"."""
    if _changes_e_in_ir(lemma):
        return replace_last(lemma[:-2], "e", "i")
    return replace_last(lemma[:-2], "o", "u") if lemma.endswith(("dormir", "morir")) else lemma[:-2]


def _changes_e_in_ir(lemma: str) -> bool:
    return lemma.endswith("ir") and lemma not in _KEEPING_E and bool(_LAST_VOWEL_IS_E.search(lemma[:-2]))


def _join(lemma: str, stem: str, ending: str) -> str:
    """Spelling follows sound: "busqué", "conozco", "leyó", "incluye"."""
    if lemma.endswith("ar"):
        if ending[0] in "eé":
            for old, new in (("c", "qu"), ("gu", "gü"), ("g", "gu"), ("z", "c")):
                if stem.endswith(old):
                    return stem.removesuffix(old) + new + ending
        return stem + ending
    ends_in_vowel = stem.endswith(tuple("aeou")) and not stem.endswith(("gu", "qu"))
    if ending.startswith(("ie", "ió")):
        return stem + ("y" if ends_in_vowel else "" if stem.endswith(("ñ", "ll")) else "i") + ending[1:]
    if ends_in_vowel and stem[-1] == "u":
        return stem + ("" if ending[0] in "ií" else "y") + ending
    if ends_in_vowel and ending[0] == "i":
        return stem + "í" + ending[1:]
    if ending[0] in "aoá":
        soft = "zc" if stem[-2:-1] in tuple("aeiou") and not lemma.endswith(("cocer", "mecer")) else "z"
        soft = "zc" if lemma.endswith(("ormecer", "remecer")) else soft
        for old, new in (("gu", "g"), ("qu", "c"), ("g", "j"), ("c", soft)):
            if stem.endswith(old):
                return stem.removesuffix(old) + new + ending
    return stem + ending
