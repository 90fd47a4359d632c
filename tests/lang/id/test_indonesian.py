"""Indonesian roots take their affixes by voice."""

import pytest


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nsubj kami PRON) kuliti VERB Voice=Act (obj ikan NOUN)", "Kami menguliti ikan"),
        ("(nsubj kami PRON) pindai VERB Voice=Act (obj kode NOUN)", "Kami memindai kode"),
        ("(nsubj kami PRON) sortir VERB Voice=Act (obj surat NOUN)", "Kami menyortir surat"),
        ("(nsubj kami PRON) memindai VERB Voice=Act (obj kode NOUN)", "Kami memindai kode"),
        ("(nsubj kode NOUN) pindai VERB Voice=Pass", "Kode dipindai"),
        ("(nsubj acara NOUN) batal VERB Voice=Pass", "Acara dibatalkan"),
        (
            "buku NOUN (acl:relcl (obj yang PRON) (nsubj saya PRON) beli VERB Voice=Act)",
            "Buku yang saya beli",
        ),
        ("(nsubj data NOUN) verifikasi VERB Voice=Pass", "Data diverifikasi"),
        ("(nsubj harga NOUN) murah VERB Voice=Pass", "Harga dimurahkan"),
        ("santai VERB Voice=Act Mood=Imp", "Santai"),
        ("penperintah PROPN", "Pemerintah"),
        ("penrose PROPN", "Penrose"),
        ("sabun NOUN Number=Sing", "Sabun"),
        ("sabun NOUN Number=Plur", "Sabun-sabun"),
        ("(nummod 3 NUM) sabun NOUN Number=Plur", "3 sabun"),
        ("jalan NOUN", "Jalan"),
        ("murah ADJ Degree=Sup", "Termurah"),
        ("nama NOUN (nmod:poss anda PRON)", "Nama Anda"),
        ("nama NOUN (nmod:poss kamu PRON)", "Namamu"),
        ("kado NOUN (nmod (case untuk ADP) kamu PRON)", "Kado untukmu"),
        ("surat NOUN (nmod (case ke ADP) dia PRON)", "Surat ke dia"),
    ],
)
def test_forms(write_in, tree, text):
    assert write_in("id", tree).text == text


@pytest.mark.parametrize(
    ("tree", "codes"),
    [
        ("(nsubj kode NOUN) pindai VERB Voice=Pass", ["guessed_inflection"]),
        ("(nsubj surat NOUN) kirim VERB (obj kode NOUN)", []),
        ("sabun NOUN Number=Plur", []),
    ],
)
def test_warnings(write_in, tree, codes):
    assert [warning.code for warning in write_in("id", tree).warnings] == codes
