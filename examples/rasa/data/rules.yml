version: "3.1"

rules:
  - rule: Greet, and offer the menu
    steps:
      - intent: greet
      - action: utter_greet
  - rule: Confirm an order
    steps:
      - intent: order
      - action: utter_order
  - rule: Offer the last order again
    steps:
      - intent: usual
      - action: utter_usual
  - rule: Say how long the queue is
    steps:
      - intent: wait
      - action: utter_queue
