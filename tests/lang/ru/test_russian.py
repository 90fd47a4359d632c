"""Russian as written, from sparse features."""

import pytest

from treeorder import Realizer
from treeorder.grammar.features import Agreement


@pytest.fixture(scope="module")
def russian():
    return Realizer.load("ru")


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nummod 1) (amod новый) сообщение", "1 новое сообщение"),
        ("(nummod 3) (amod новый) товар", "3 новых товара"),
        ("(nummod 22) (amod новый) книга", "22 новые книги"),
        ("(nummod 11) товар", "11 товаров"),
        ("(nummod 5) счёт", "5 счетов"),
        ("(nummod 3) животное", "3 животных"),
        ("(nummod 0) товар", "0 товаров"),
        ("(nummod 2,5) час", "2,5 часа"),
        ("(nummod 5) год", "5 лет"),
        ("(nummod 5) человек", "5 человек"),
        ("(nummod много) человек", "Много людей"),
        ("(nummod много) время", "Много времени"),
        ("(nummod два) книга", "Две книги"),
        ("(nummod (nummod двадцать) один) книга", "Двадцать одна книга"),
        ("(nummod (nummod два) тысяча) рубль", "Две тысячи рублей"),
        ("(det этот) (nummod три) стол", "Эти три стола"),
        ("(case с) (nummod пять) товар", "С пятью товарами"),
        ("(case для) (nummod 21) гость", "Для 21 гостя"),
        ("(case по) (nummod 5) рубль", "По 5 рублей"),
        ("(nummod 5) март", "5 марта"),
        ("квартира (nummod 5)", "Квартира 5"),
        ("(nummod 5) зубная\\ щётка", "5 зубных щёток"),
        ("(nummod 2) номер\\ с\\ видом\\ на\\ море", "2 номера с видом на море"),
        ("(nsubj мы) видеть (obj (nummod два) гость)", "Мы видим двух гостей"),
        ("(nsubj мы) видеть (obj (nummod два) стол)", "Мы видим два стола"),
        ("найти Voice=Pass (nsubj:pass (nummod 5) книга)", "Найдено 5 книг"),
        ("найти Voice=Pass (nsubj:pass (nummod 1) книга)", "Найдена 1 книга"),
    ],
)
def test_the_forms_that_a_count_governs(write_in, tree, text):
    surface = write_in("ru", tree)
    assert (surface.text, surface.warnings) == (text, [])


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj я) приносить", "Я приношу"),
        ("(nsubj я) принести", "Я принесу"),
        ("(nsubj:pass он) отразить", "Он отражен"),
        ("(nsubj Анна) прийти Tense=Past", "Анна пришла"),
        ("(nsubj Анна (conj (cc и) Иван)) прийти Tense=Past", "Анна и Иван пришли"),
        ("(nsubj мы) (aux быть) ждать", "Мы будем ждать"),
        ("(nsubj она) хотеть (aux бы)", "Она хотела бы"),
        ("(nsubj она) (cop быть) врач Tense=Past", "Она была врачом"),
        ("(nsubj карта) готовый", "Карта готова"),
        ("(nsubj карта) новый", "Карта новая"),
        ("(nsubj это) удобный", "Это удобно"),
        ("подождать Mood=Imp Number=Plur (obj минута)", "Подождите минуту"),
        ("(nsubj мы) ждать (obj (det ваш) брат)", "Мы ждем вашего брата"),
        ("(nsubj мы) пользоваться (obj карта)", "Мы пользуемся картой"),
        ("(nsubj мы) ехать (obl (case в) Москва)", "Мы едем в Москву"),
        ("(nsubj мы) жить (obl (case в) Москва)", "Мы живем в Москве"),
        ("нет (nsubj место Number=Plur)", "Нет мест"),
        ("(amod отменить) заявка", "Отмененная заявка"),
        ("(case на) (amod 5-й) этаж", "На 5-м этаже"),
        ("книга (acl:relcl , (obj который) (nsubj вы) читать)", "Книга, которую вы читаете"),
        ("(case в) аэропорт", "В аэропорту"),
        ("(case о) аэропорт", "Об аэропорте"),
        ("(case у) она", "У нее"),
        ("(case у) (det её) брат", "У её брата"),
        ("(case благодаря) он", "Благодаря ему"),
        ("(case с) я", "Со мной"),
        ("(case о) я", "Обо мне"),
        ("(case в) вторник", "Во вторник"),
        ("(case в) (nummod 2) час", "В 2 часа"),
        ('(case о) "Анне"', "Об Анне"),
        ("(case из) СМС", "Из СМС"),
        ("(nsubj:pass счёт) подтвердить", "Счёт подтверждён"),
    ],
)
def test_agreement_and_case(write_in, tree, text):
    surface = write_in("ru", tree)
    assert (surface.text, surface.warnings) == (text, [])


@pytest.mark.parametrize(
    ("tree", "text", "codes"),
    [
        ("(nummod 5) бутявка", "5 бутявок", ["guessed_inflection"]),
        ("(det ваш) бутявка", "Ваша бутявка", ["guessed_gender"]),
        ("(nsubj мы) бутявировать", "Мы бутявируем", ["guessed_inflection"]),
        ("(nsubj я) найти Tense=Past", "Я нашел", ["guessed_gender"]),
        ("(nsubj я) найти Tense=Past Gender=Fem", "Я нашла", []),
        ("(nsubj мы) ждать Tense=Fut", "Мы ждем", ["missing_word"]),
    ],
)
def test_a_guess_is_warned_of(write_in, tree, text, codes):
    surface = write_in("ru", tree)
    assert (surface.text, [warning.code for warning in surface.warnings]) == (text, codes)


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("[root книга [amod новый] [det ваш] [case в]]", "В вашей новой книге"),
        ("[root знать [advmod не] [nsubj мы] [punct .]]", "Мы не знаем."),
        ("[root жить [nsubj вы] [advmod где] [punct ?]]", "Где вы живете?"),
    ],
)
def test_orders_that_are_grammar(russian, tree, text):
    assert russian.realize({"tree": tree}).text == text


def test_a_spelt_count_takes_the_case_of_its_phrase(russian):
    count = {"deprel": "nummod", "lemma": "22", "literal": "двадцать две"}
    tree = {"lemma": "книга", "children": [{"deprel": "case", "lemma": "с"}, count]}
    assert russian.realize({"tree": tree}).text == "С двадцатью двумя книгами"


@pytest.mark.parametrize(
    ("text", "head", "number", "gender", "plural"),
    [
        ("зубная щётка", "щётка", "Sing", "Fem", "зубные щётки"),
        ("книги", "книги", "Plur", "Fem", "книги"),
        ("билет на поезд", "билет", "Sing", "Masc", "билеты на поезд"),
    ],
)
def test_a_phrase_is_read_by_its_head(russian, text, head, number, gender, plural):
    reading = russian.morphology.read_phrase(text)
    assert (text[reading.start : reading.end], *reading[2:]) == (head, number, gender, True)
    assert russian.morphology.agreement.decline(text, Agreement("Nom", number="Plur")) == plural
