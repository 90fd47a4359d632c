utter_inbox: "[root have [nsubj you] [obj message [amod new] [nummod {count}]] [punct .]]"
utter_ready: |
  [root ready [nsubj {items} [nmod:poss you]] [cop be] [punct .]]
  [root? enjoy [obj {treat:lemma} [det the]] [punct !]]
utter_greet:
  - "[root hello [vocative {name} lin=+1 [punct ,]] [punct !]]"
  - '[root "Good to see you!"]'
shop/seats.left: "[root seat Number=Plur [nummod?n {n}] [det?!n no]]"
utter_choice: "[root {options:lemma:or} [det a] [punct ?]]"
utter_count: "[root {kind:lemma} NOUN [nummod {items:count}]]"
utter_query: "[root query [det a] [compound {kind}]]"
utter_see:
  en: "[root see [nsubj we] [obj {things}] [punct .]]"
  de: "[root sehen VERB Number=Plur [nsubj wir PRON Case=Nom] [obj {things} NOUN] [punct . PUNCT]]"
  ru: "[root видеть VERB Number=Plur Person=1 [nsubj мы PRON Case=Nom] [obj {things} NOUN] [punct . PUNCT]]"
