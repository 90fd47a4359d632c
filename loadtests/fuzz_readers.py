"""Coverage-guided fuzzing of a reader, and of the realizer on whatever the reader accepts.

Usage: fuzz_readers.py brackets|conllu [libFuzzer flags, such as -max_total_time=60]

Any exception but a TreeOrderError is a finding, as is an input that takes over 10 s or loses a token.
libFuzzer saves it as crash-* or timeout-* in the current folder; give that file as a flag to replay it.
"""

import contextlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["treeorder"]):
    from treeorder.errors import TreeOrderError
    from treeorder.readers.conllu import read_conllu
    from treeorder.readers.request import read_request
    from treeorder.realizer import Realizer

import orjson
from workload import dialog_bodies

_BRACKETS = [json.loads(body)["tree"] for body in dialog_bodies(20)]
_BRACKETS.append('[root a\\ b lin=+1 [dobj "x\\u00e9\\n" [cc and CONJ] [conj {slot}]] [punct , lin=-2]]')
_CONLLU = """# sent_id = 1
# text = Dogs don't bark.
1\tDogs\tdog\tNOUN\tNNS\tNumber=Plur\t4\tnsubj\t_\t_
2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tdo\tdo\tAUX\tVBP\tMood=Ind|Tense=Pres\t4\taux\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tneg\t_\t_
4\tbark\tbark\tVERB\tVB\tVerbForm=Inf\t0\troot\t0:root\tSpaceAfter=No
4.1\tbark\tbark\tVERB\t_\t_\t_\t_\t4:conj\t_
5\t.\t.\tPUNCT\t.\tlin=+1\t4\tpunct\t_\t_

1\tgo\t_\tVERB\t_\toriginal_id=1\t0\troot\t_\t_
"""
REALIZER = Realizer.load("en")


def check(request: dict[str, Any]) -> None:
    ids = sorted(token.id for token in read_request(request).tree.tokens)
    result = REALIZER.realize(request | {"time_limit_ms": 50})
    orjson.dumps(result.to_dict())
    if sorted(result.order) != ids:
        raise AssertionError("the order is not a permutation of the tokens")


def brackets(data: bytes) -> None:
    with contextlib.suppress(TreeOrderError):
        check({"tree": data.decode(errors="replace")})


def conllu(data: bytes) -> None:
    with contextlib.suppress(TreeOrderError):
        for sentence in read_conllu(data.decode(errors="replace").split("\n")):
            check({"tokens": sentence.tokens()})


def main() -> None:
    readers = {"brackets": (brackets, _BRACKETS), "conllu": (conllu, [_CONLLU])}
    if len(sys.argv) < 2 or sys.argv[1] not in readers:
        raise SystemExit(__doc__)
    reader, seeds = readers[sys.argv[1]]
    flags = sys.argv[2:]
    if all(flag.startswith("-") for flag in flags):
        corpus = tempfile.mkdtemp(prefix="treeorder-corpus-")
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed)
        flags.append(corpus)
    atheris.Setup([sys.argv[0], "-timeout=10", "-max_total_time=60", "-max_len=2048", *flags], reader)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
