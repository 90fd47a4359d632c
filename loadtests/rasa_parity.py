"""Does a bot say the same with treeorder as without? Run it with a Python that has Rasa 3.6:

    python loadtests/rasa_parity.py --treeorder /path/to/treeorder domain.yml other/domain:nl [--converse]

Each response is asked for under each of its conditions and channels, with slots unset and with values of
several kinds. Rasa's own client calls treeorder, and the reply must be one that Rasa's own generator can
give. `--converse` also trains rules for the first domain, and holds one conversation with each.
Differences are printed; the exit status is 1 if any of them is more than a change of words in the text.
"""

import argparse
import asyncio
import copy
import json
import logging
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from pathlib import Path

os.environ["RASA_TELEMETRY_ENABLED"] = "false"

import structlog
from rasa.core.agent import Agent
from rasa.core.nlg.generator import NaturalLanguageGenerator, ResponseVariationFilter
from rasa.core.nlg.response import TemplatedNaturalLanguageGenerator
from rasa.model_training import train
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.utils.io import read_yaml_file, write_yaml
from rasa.utils.endpoints import EndpointConfig

VALUES = [None, "Visa", "hotel bills", "1", 1, 2, 1.0, 100.0, 12.5, True, "", ["a", "b"], {"k": 1}, "{x} 😀"]
FIELDS = ("buttons", "image", "custom", "attachment", "elements", "quick_replies")


@contextmanager
def serving(command, domain, language):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--workers", "1", "--time-limit-ms", "10000"]
    flags += ["--rasa-domain", domain, "--rasa-language", language]
    server = subprocess.Popen([command, "serve", *flags], stdout=subprocess.DEVNULL)
    try:
        while not is_ready(port):
            if server.poll() is not None:
                sys.exit(f"treeorder did not start on {domain}")
            time.sleep(0.5)
        yield EndpointConfig(f"http://127.0.0.1:{port}/rasa/nlg")
    finally:
        server.terminate()
        server.wait()


def is_ready(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/readyz"):
        return True
    return False


def load_domain(path):
    """Its responses, and slots that hold any value. Rasa 3 would refuse the rest of a Rasa 2 domain."""
    files = [read_yaml_file(file) for file in (sorted(path.rglob("*.y*ml")) if path.is_dir() else [path])]
    responses = {name: each for file in files for name, each in (file.get("responses") or {}).items()}
    declared = [name for file in files for name in file.get("slots") or ()]
    # Actions give the others as arguments.
    slots = any_slots(declared + re.findall(r"\{([\w-]+)\}", json.dumps(responses)))
    return Domain.from_dict({"responses": responses, "slots": slots})


def any_slots(names):
    names = set(names) - {"session_started_metadata"}
    return {name: {"type": "any", "mappings": [{"type": "custom"}]} for name in sorted(names)}


def situations(domain, variations):
    """Slots and a channel for each variation. The slots that it names get each kind of value."""
    written = json.dumps(variations)
    named = [slot.name for slot in domain.slots if f"{{{slot.name}}}" in written]
    seen = []
    for variation in [{}, *variations]:
        conditions = {each["name"]: each["value"] for each in variation.get("condition", [])}
        for value in VALUES if named else [None]:
            situation = dict.fromkeys(named, value) | conditions, variation.get("channel", "rest")
            if repr(situation) not in seen:
                seen.append(repr(situation))
                yield situation


def possible(domain, name, slots, channel):
    """Every reply that Rasa's generator can give. It gives none where no variation suits."""
    eligible = ResponseVariationFilter(domain.responses).responses_for_utter_action(name, channel, slots)
    generators = (TemplatedNaturalLanguageGenerator({name: [copy.deepcopy(each)]}) for each in eligible)
    return [essence(each.generate_from_slots(name, slots, channel)) for each in generators] or [essence({})]


def essence(reply):
    return {"text": reply.get("text") or "", **{key: reply[key] for key in FIELDS if reply.get(key)}}


def judge(label, ours, theirs, tally):
    if ours in theirs:
        tally["equal"] += 1
        return
    nearest = max(theirs, key=lambda each: SequenceMatcher(None, each["text"], ours["text"]).ratio())
    verdict = "reworded" if {**nearest, "text": ""} == {**ours, "text": ""} else "different"
    tally[verdict] += 1
    print(f"{verdict}: {label}\n  rasa       {nearest}\n  treeorder  {ours}")


async def compare_responses(domain, endpoint, tally):
    client = NaturalLanguageGenerator.create(endpoint, domain)
    for name, variations in domain.responses.items():
        for number, (slots, channel) in enumerate(situations(domain, variations)):
            tracker = DialogueStateTracker(f"user{number}", domain.slots)
            for slot, value in slots.items():
                tracker.update(SlotSet(slot, value))
            ours = await client.generate(name, tracker, channel, domain_responses=domain.responses)
            theirs = possible(domain, name, tracker.current_slot_values(), channel)
            judge(f"{name} {slots}", essence(ours), theirs, tally)


def train_rules(domain, folder):
    """A bot with the domain's responses and slots, in which the message /say_N brings response N."""
    names = [name for name in domain.responses if "/" not in name]
    files = {
        "domain": {
            "intents": [f"say_{number}" for number in range(len(names))],
            "slots": any_slots(slot.name for slot in domain.slots),
            "responses": domain.responses,
        },
        "config": {
            "recipe": "default.v1",
            "assistant_id": "parity",
            "pipeline": [],
            "policies": [{"name": "RulePolicy", "check_for_contradictions": False}],
        },
        "rules": {
            "rules": [
                {"rule": name, "steps": [{"intent": f"say_{number}"}, {"action": name}]}
                for number, name in enumerate(names)
            ]
        },
    }
    for name, content in files.items():
        write_yaml(content if name == "config" else {"version": "3.1", **content}, folder / f"{name}.yml")
    domain_file, config, rules = (str(folder / f"{name}.yml") for name in files)
    return names, train(domain_file, config, [rules], output=str(folder)).model


async def compare_conversations(domain, names, model, endpoint, tally):
    agents = [Agent.load(model), Agent.load(model, generator=endpoint)]
    for number, name in enumerate(names):
        *_, (slots, _) = situations(domain, domain.responses[name])
        slots = {slot: "Visa" if value == VALUES[-1] else value for slot, value in slots.items()}
        said = []
        for agent in agents:
            tracker = await agent.processor.fetch_tracker_and_update_session("ada")
            for slot, value in slots.items():
                tracker.update(SlotSet(slot, value))
            await agent.tracker_store.save(tracker)
            said.append(await agent.handle_text(f"/say_{number}", sender_id="ada"))
        without, with_us = (
            {"text": "\n\n".join(m.get("text", "") for m in each), "messages": each} for each in said
        )
        # Rasa draws its variations at random, so the two may have drawn differently.
        texts = [each["text"] for each in possible(domain, name, tracker.current_slot_values(), "collector")]
        drawn = len(texts) > 1 and with_us["text"].split() in [text.split() for text in texts]
        judge(f"turn {number}, {name}", with_us, [with_us if drawn else without], tally)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("domains", nargs="+", metavar="DOMAIN[:LANGUAGE]")
    parser.add_argument("--treeorder", default="treeorder", help="the command, from its own environment")
    parser.add_argument("--converse", action="store_true")
    args = parser.parse_args()
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    different = 0
    for written in args.domains:
        path, _, language = written.partition(":")
        domain = load_domain(Path(path))
        with serving(args.treeorder, path, language or "en") as endpoint:
            tallies = {"replies": dict.fromkeys(("equal", "reworded", "different"), 0)}
            asyncio.run(compare_responses(domain, endpoint, tallies["replies"]))
            if args.converse and written == args.domains[0]:
                tallies["turns"] = dict.fromkeys(tallies["replies"], 0)
                with tempfile.TemporaryDirectory() as folder:
                    names, model = train_rules(domain, Path(folder))
                    asyncio.run(compare_conversations(domain, names, model, endpoint, tallies["turns"]))
        print(f"{path}: {len(domain.responses)} responses; {tallies}")
        different += sum(tally["different"] for tally in tallies.values())
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
