import json
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal, localcontext

import pytest
from unicode_rbnf import RbnfEngine

from treeorder import Limits, Templates, TreeOrderError, fill
from treeorder.cli import main
from treeorder.templates.slots import read_slot, split_sentence
from treeorder.templates.values import SlotValues


def value(option, sent, locale="en", **others):
    return SlotValues({"x": sent, **others}, locale, Limits()).value(read_slot(f"x:{option}"))


@pytest.mark.parametrize(
    ("locale", "option", "sent", "text"),
    [
        ("en", "number", "1250000.50", "1,250,000.5"),
        ("en", "number", 0.1 + 0.2, "0.3"),
        ("en", "number", -0.0001, "-0.0001"),
        ("en", "number", 3.14159, "3.14159"),
        ("en", "number", 3.141592, "3.142"),
        ("en", "number", 0.0015 * 3, "0.0045"),
        ("en", "number", 0.00001234567, "0.00001"),
        ("en", "decimals=2", 1250, "1,250.00"),
        ("en", "decimals=0", -0.4, "0"),
        ("de", "number:decimals=1", 1.25, "1,2"),
        ("en", "percent", 0.045, "4.5%"),
        ("en", "percent", 0.004, "0.4%"),
        ("en", "percent", 0.996, "99.6%"),
        ("en", "percent", 1 / 3, "33.3%"),
        ("en", "percent", 1 / 30000, "0.003%"),
        ("en", "percent", 29999 / 30000, "99.997%"),
        ("en", "percent", 1, "100%"),
        ("en", "percent:decimals=0", 0.996, "100%"),
        ("tr", "percent:decimals=2", 0.5, "%50,00"),
        ("en", "unit=milligram", 0.0004, "0.0004 milligrams"),
        ("en", "unit=hour:decimals=1", 1, "1.0 hours"),
        ("en", "unit=hour:decimals=0", 1.2, "1 hour"),
        ("en", "money=USD:decimals=3", 1.459, "$1.459"),
        ("en", "money=USD:decimals=0", -5.2, "-$5"),
        ("en", "money=CHF", 1234.5, "CHF\xa01,234.50"),
        ("en", "duration:decimals=0", 119.7, "2 minutes"),
        ("en", "duration", 100 / 3, "33.333 seconds"),
        ("en", "words:decimals=1", 1.04, "one"),
        ("en", "words", 1 / 3, "zero point three three three"),
        ("en-IN", "ordinal", 3, "3rd"),
        ("en-IN", "words", 100000, "one lakh"),
        ("fr-BE", "ordinal", 3, "3e"),
        ("fr-BE", "words", 70, "septante"),
        ("pt-PT", "ordinal", 3, "3º"),
        ("pt-AO", "words", 16, "dezasseis"),
        ("hi", "ordinal", 3, "3रा"),
        ("hi", "ordinal", 12, "12वाँ"),
        ("zh-TW", "words", 10000, "一萬"),
        ("zh-HK", "ordinal", 3, "第3"),
        ("nb", "words", 3, "tre"),
        ("es-MX", "words", 1.5, "uno punto cinco"),
        ("es-AR", "words", 1.5, "uno coma cinco"),
        ("fr", "ordinal:words", 81, "quatre-vingt-unième"),
        ("de", "ordinal:words", 10**6, "millionste"),
        ("ru", "words", -21.01, "минус двадцать одна целая одна сотая"),
        ("ru", "words", 0.5, "ноль целых пять десятых"),
        ("ru", "ordinal:words", 300, "трехсотый"),
        ("ru", "ordinal:words", 1990, "тысяча девятьсот девяностый"),
        ("ru", "ordinal:words", 2_121_000, "два миллиона стодвадцатиоднотысячный"),
        ("fr", "date", "2027-03-01", "1er mars 2027"),
        ("fr", "date=short", "2027-03-01", "01/03/2027"),
        ("en", "plain", date(2027, 3, 5), "March 5, 2027"),
        ("en-GB", "plain", datetime(2027, 3, 5, 14, 30), "5 March 2027, 14:30"),
        ("en-GB", "time", datetime(2027, 3, 5, 14, 30), "14:30"),
        ("en", "plain", timedelta(days=1, seconds=1.5), "1 day and 1.5 seconds"),
        ("en", "unit=hour", timedelta(minutes=90), "1.5 hours"),
        ("en", "plain", Decimal("1E+3"), "1000"),
        ("en", "number", 10**18 - 1, "999,999,999,999,999,999"),
        ("en-IN", "number", 1250000, "12,50,000"),
        ("de-CH", "number", 1250, "1'250"),
        ("en-QQ", "number", 1250, "1,250"),
        ("en", "words", 1.5, "one point five"),
        ("en", "words", -2.25, "minus two point two five"),
        ("es", "words", 21, "veintiuno"),
        ("ko", "words", -7, "마이너스 칠"),
        ("en", "ordinal", 1023, "1,023rd"),
        ("en", "ordinal", "12", "12th"),
        ("fr", "ordinal", 1, "1er"),
        ("fr", "ordinal", 1001, "1\u202f001e"),
        ("it", "ordinal", 1234567, "1.234.567º"),
        ("en-IN", "ordinal", 1234567, "12,34,567th"),
        ("pl", "words", 1.05, "jeden przecinek zero pięć"),
        ("de", "ordinal", 3, "3."),
        ("tr", "ordinal", 3, "3."),
        ("sr-Latn", "ordinal", 3, "3."),
        ("ru", "ordinal", 3, "3-й"),
        ("nl", "ordinal:words", 3, "derde"),
        ("fr", "percent", 0.8, "80\xa0%"),
        ("en", "money=USD", 2.675, "$2.68"),
        ("en", "money=usd", "-0.001", "$0.00"),
        ("en", "money=USD", "12345678901234567.89", "$12,345,678,901,234,567.89"),
        ("en", "money=JPY", 1234.6, "¥1,235"),
        ("en-GB", "money=USD", Decimal(5), "US$5.00"),
        ("en", "date=full", "2027-03-05T23:30:00-08:00", "Friday, March 5, 2027"),
        ("en-GB", "date=short", date(2027, 3, 5), "05/03/2027"),
        ("en-GB", "time", "2027-03-05T23:30:00.000-08:00", "23:30"),
        ("en-GB", "time", "2027-03-05 09:05Z", "09:05"),
        ("en-GB", "time", "9:05", "09:05"),
        ("en", "duration", 0, "0 seconds"),
        ("en", "duration", 90000, "1 day and 1 hour"),
        ("en", "duration", 60.0625, "1 minute and 0.0625 seconds"),
        ("ru", "unit=kilometer", 5, "5 километров"),
        ("en-GB", "unit=meter", 1, "1 metre"),
        ("en", "money=USD:or", [5, 10], "$5.00 or $10.00"),
        ("en", "count:words", ["a", "b"], "two"),
        ("en-GB", "and", [*"abcdef"], "a, b, c, d, e and f"),
        ("en", "most=2", ["a", "b"], "a and b"),
        ("en", "most=2", ["a"] * 100_000, "a, a, and 99998 more"),
        ("fr", "most=2", [*"abc"], "a, b et 1 autre"),
        ("xx", "and", [*"abc"], "a, b, c"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_formats(locale, option, sent, text):
    assert value(option, sent, locale).text == text


@pytest.mark.parametrize(
    ("option", "sent", "expected"),
    [
        ("number", "1,5", "a number, such as"),
        ("number", True, "a number, such as"),
        ("number", "1e999999999", "a number, such as"),
        ("number", "9" * 1999, "at most 18 digits"),
        ("number", Decimal("1e999999999"), "at most 18 digits"),
        ("percent", float("nan"), "at most 18 digits"),
        ("money=USD", "$5", "a number, such as"),
        ("money=USD", 2.0**55, "may have lost digits"),
        ("words", 10**15, "at most 15 digits"),
        ("words", 1e-9, "6 of them after its point"),
        ("ordinal", 1.5, "a whole number"),
        ("ordinal", -1, "not below 0"),
        ("date", "05/03/2027", "ISO 8601"),
        ("date", "2027-02-30", "ISO 8601"),
        ("date", 20270305, "ISO 8601"),
        ("time", "2027-03-05", "a time, such as"),
        ("time", "25:00", "a time, such as"),
        ("duration", -1, "not below 0"),
        ("duration", 1e-300, "18 decimals can show"),
        ("number", Decimal("1e-999999999"), "18 decimals can show"),
        ("unit=meter", timedelta(1), "only in these units"),
        ("time", date(2027, 3, 5), "a time, such as"),
        ("duration", [1, "soon"], "item 2 of"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_value_that_does_not_fit(option, sent, expected):
    with pytest.raises(TreeOrderError, match=expected) as caught:
        value(option, sent)
    assert caught.value.code == "bad_slot" and '"x"' in caught.value.message


def test_no_two_numbers_have_the_same_words():
    numbers = [first * 10**power + last for power in (3, 4, 6) for first in (1, 2, 3, 21) for last in (0, 1)]
    for language in RbnfEngine.get_supported_languages():
        spelt = []
        for number in numbers:
            with suppress(TreeOrderError):
                spelt.append(value("words", number, language.replace("_", "-")))
        assert len(set(spelt)) == len(spelt), language


def test_a_capital_is_given_only_in_a_script_that_opens_sentences_with_one():
    assert fill("{n:words}", {"n": 1}, language="ka") == "ერთი"


def test_a_fraction_is_refused_rather_than_lost():
    with pytest.raises(TreeOrderError, match="that CLDR has words for in nn"):
        value("words", 1.5, "nn")


def test_a_currency_from_a_slot_is_refused_by_its_own_name():
    assert value("money=@code", 5, code="gbp").text == "£5.00"
    with pytest.raises(TreeOrderError, match='the slot "code" is "pounds"'):
        value("money=@code", 5, code="pounds")


def test_the_callers_decimal_context_changes_nothing():
    with localcontext(prec=2):
        assert value("money=USD", "1234.56").text == "$1,234.56"


def test_words_agree_with_the_number_that_is_shown():
    assert value("number", 1.0000001).count == 1


@pytest.mark.parametrize(
    ("locale", "option", "sent", "features", "text"),
    [
        ("es", "words", 21, {"gender": "Masc"}, "veintiún"),
        ("pt", "words", 2, {"gender": "Fem"}, "duas"),
        ("de", "words", 1, {"gender": "Masc", "ending": "n"}, "einen"),
        ("ru", "words", 2, {"gender": "Fem", "case": "Gen"}, "двух"),
        ("ru", "words", 2.5, {"gender": "Masc", "case": "Dat"}, "двум целым пяти десятым"),
        ("ru", "ordinal:words", 40, {"gender": "Masc", "case": "Loc"}, "сороковом"),
        ("ru", "ordinal:words", 103, {"gender": "Fem", "case": "Acc"}, "сто третью"),
        ("es", "words", 21.5, {"gender": "Masc"}, "veintiuno coma cinco"),
        ("es", "words", 1_200_000, {"gender": "Fem"}, "un millón doscientas mil"),
        ("fr", "ordinal", 1, {"gender": "Fem"}, "1re"),
    ],
)
def test_a_number_is_spelt_again_for_its_noun(locale, option, sent, features, text):
    assert value(option, sent, locale).phrase.spelling.respell(**features) == text


@pytest.mark.parametrize(
    ("before", "opens"),
    [
        ("", True),
        ("Hi! ", True),
        ("**", True),
        ("List:\n- ", True),
        ("Hi, ", False),
        ("v1.", False),
        ("{a} ", False),
    ],
)
def test_a_slot_knows_whether_it_opens_a_sentence(before, opens):
    assert split_sentence(before + "{n:words}")[-1].opens is opens


def test_the_shared_cases(shared, tmp_path):
    cases = [json.loads(line) for line in (shared / "cases/formats.jsonl").read_text("utf-8").splitlines()]
    file = tmp_path / "cases.yaml"
    file.write_text(json.dumps({case["id"]: {case["language"]: case["sentence"]} for case in cases}))
    templates = Templates.load(file)
    texts = [templates.realize(c["id"], {"slots": c["slots"], "language": c["language"]}).text for c in cases]
    assert [text for text, case in zip(texts, cases, strict=True) if text not in case["accept"]] == []


@pytest.mark.parametrize("language", ["ur", "bn", "ta", "fa", "sw", "lt"])
def test_an_ordinal_that_cldr_lacks_is_refused_and_the_file_opens(load, caplog, tmp_path, language):
    templates = load(f'a: Fine\nt:\n  {language}: "{{x:ordinal}}"')
    assert templates.realize("a").text == "Fine"
    assert "line 3: t: " in caplog.text
    with pytest.raises(TreeOrderError, match=f"no ordinals for {language}"):
        templates.realize("t", {"slots": {"x": 3}})
    assert main(["check", "--templates", str(tmp_path / "0.yaml")]) == 1
