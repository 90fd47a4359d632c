version: "3.1"

intents: [greet, order, usual, wait]
entities: [count, drink]

slots:
  # A slot outlives its turn. So an order that names no count or drink resets it, by the second mapping.
  count:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: count}
      - {type: from_intent, intent: order, value: "1"}
  drink:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: drink}
      - {type: from_intent, intent: order, value: unknown}
  # A real bot's actions would set these.
  queue: {type: float, initial_value: 1.0, influence_conversation: false, mappings: [{type: custom}]}
  price: {type: float, initial_value: 11.5, influence_conversation: false, mappings: [{type: custom}]}
  last_visit: {type: text, initial_value: "2027-03-05", influence_conversation: false, mappings: [{type: custom}]}
  usual:
    type: list
    initial_value: [{count: 2, item: latte}, {count: 1, item: croissant}]
    influence_conversation: false
    mappings: [{type: custom}]

# Ordinary Rasa responses. treeorder serves them as they are, and mends their agreement.
responses:
  utter_greet:
    - text: Hello! What can I get you?
      buttons:
        - {title: A latte, payload: '/order{{"drink": "latte"}}'}
        - {title: The usual, payload: /usual}
    - channel: slack
      text: "Hello! :coffee: What can I get you?"
  utter_queue:
    - text: There are {queue} orders ahead of you.
    - condition: [{type: slot, name: queue, value: 0}]
      text: You are next.
  utter_default:
    - text: I can help with drinks.
  # These two have moved to templates.yaml, which wins.
  utter_order:
    - text: "Ready: {count} x {drink}."
  utter_usual:
    - text: The same as last time?
