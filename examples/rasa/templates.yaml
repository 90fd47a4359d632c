utter_order:
  - Your {count} {drink:lemma} are ready.
  - condition: {drink: unknown}
    text: Which drink would you like?
    buttons:
      - {title: Espresso, payload: '/order{"count": "{count}", "drink": "espresso"}'}
      - {title: Tea, payload: '/order{"count": "{count}", "drink": "tea"}'}

utter_usual: On {last_visit:date} you had {usual:each=order_line}, for {price:money=USD}. The same again?

order_line: "{count} {item:lemma}"
