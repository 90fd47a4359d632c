"""Run by Rasa's Python: its own actions and NLG client talk to a server. Prints what the bot says."""

import asyncio
import json
import sys

from rasa.core.actions.action import ActionBotResponse, ActionRestart, RemoteAction
from rasa.core.channels.channel import CollectingOutputChannel
from rasa.core.nlg.generator import NaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import SlotSet
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.utils.endpoints import EndpointConfig
from rasa_sdk.executor import CollectingDispatcher


async def talk(url, token, folder):
    domain = Domain.load(f"{folder}/domain.yml")
    nlg = NaturalLanguageGenerator.create(EndpointConfig(url, token=token), domain)
    tracker = DialogueStateTracker("ada", domain.slots)
    channel = CollectingOutputChannel()

    async def run(action):
        message, *_ = await action.run(channel, nlg, tracker, domain)
        tracker.update(message)
        return message.text

    said = [await run(ActionBotResponse("utter_greet"))]
    tracker.update(SlotSet("drink", "latte"))
    tracker.update(SlotSet("count", 2.0))
    said.append(await run(ActionBotResponse("utter_order")))
    dispatcher = CollectingDispatcher()
    dispatcher.utter_message(response="utter_order", count=5)
    said += [m.text for m in await RemoteAction._utter_responses(dispatcher.messages, channel, nlg, tracker)]
    return [*said, await run(ActionBotResponse("utter_unknown")), await run(ActionRestart())]


if __name__ == "__main__":
    print(json.dumps(asyncio.run(talk(*sys.argv[1:]))))
