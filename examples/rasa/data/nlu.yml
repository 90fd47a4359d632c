version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - menu
  - intent: order
    examples: |
      - please
      - I would like
      - [2](count) of the [latte](drink)
      - [1](count) of the [tea](drink)
  - intent: usual
    examples: |
      - usual
      - same as last time
  - intent: wait
    examples: |
      - how long
      - queue
  - regex: count
    examples: |
      - \d+
  - regex: drink
    examples: |
      - espresso|latte|tea
