# English templates for the usual dialog acts. Keep what you need, and change the words.
# Write each reply as you would say it: the words around a slot are made to agree with its value.
# The comment above each one shows a reply.
#
#   treeorder check --templates FILE    shows what each one says
#   treeorder serve --templates FILE    serves them

# ---- Greet and close

# Hello, Ada!
utter_greet:
  - text: ["Hello, {name}!", "Hi, {name}!"]
  - text: ["Hello!", "Hi!"]
    condition: {name: null}

# Welcome to Acme Travel! How can I help you?
utter_welcome: Welcome to {place}! How can I help you?

# Thank you, Ada.
utter_thanks:
  - Thank you, {name}.
  - {text: Thank you., condition: {name: null}}

# Goodbye, Ada. Have a nice day!
utter_goodbye:
  - Goodbye, {name}. Have a nice day!
  - {text: Goodbye. Have a nice day!, condition: {name: null}}

# ---- Ask

# What is your email address?
utter_ask_value: What is your {field}?

# Please tell me your name and date of birth.
utter_ask_values: Please tell me your {fields}.

# Would you like tea, coffee, or juice?
utter_ask_choice: Would you like {options:or}?

# When would you like to leave?
utter_ask_when: When would you like to {action:plain}?

# Could you say that again?
utter_ask_repeat: Could you say that again?

# Do you need anything else?
utter_ask_more:
  text: Do you need anything else?
  buttons:
    - {title: "Yes", payload: /affirm}
    - {title: "No", payload: /deny}

# ---- Confirm

# Did you mean Paris or Parma?
utter_confirm_meaning: Did you mean {options:or}?

# Do you want to cancel your booking?
utter_confirm_action: Do you want to {action:plain} your {item}?

# You ordered 2 pizzas. Is that correct?
utter_confirm_order: You ordered {count} {item:lemma}. Is that correct?

# You ordered 2 pizzas and 1 salad, for $31.50.
utter_confirm_basket: You ordered {order:each=order_line}, for {total:money=USD}.

# 2 pizzas
order_line: "{count} {item:lemma}"

# I have booked a table for 4 people.
utter_booked:
  - I have booked a {item} for {people} people.
  - {text: "I have booked a {item}.", condition: {people: null}}

# See you on March 5, 2027 at 2:30 PM.
utter_appointment: See you on {when:date} at {when:time}.

# Your flight and hotel have been canceled.
utter_canceled: Your {items} have been canceled.

# I have changed your address to 12 Elm Street.
utter_changed:
  - I have changed your {field} to {value}.
  - {text: "I have changed your {field}.", condition: {value: null}}

# ---- Offer

# I can help you with bookings, refunds, and baggage.
utter_offer_help: I can help you with {topics}.

# Would you like to talk to a person?
utter_offer_handoff: Would you like to talk to a person?

# ---- Inform and list

# You have 3 new messages.
utter_inbox:
  - You have {count} new messages.
  - {text: You have no new messages., condition: {count: 0}}

# I found 12 hotels in Lisbon.
utter_found:
  - I found {count} {item:lemma} in {place}.
  - {text: "I found {count} {item:lemma}.", condition: {place: null}}

# You have 3 options: economy, business, and first.
utter_list_options:
  - "You have {options:count} options: {options}."
  - {text: You have no options., condition: {options: []}}

# Monday and Friday are available.
utter_list_available: "{options} are available."

# There is 1 seat left.
utter_remaining: There are {count} {item:lemma} left.

# Your order will arrive in 2 days.
utter_arrival: Your {item} will arrive in {count} {unit:lemma}.

# Your total is $42.50.
utter_total: Your total is {amount:money=USD}.

# ---- Apologise

# Sorry, I did not understand that.
utter_not_understood: Sorry, I did not understand that.

# Something went wrong. Please try again in 5 minutes.
utter_error:
  - Something went wrong. Please try again in {minutes} minutes.
  - {text: Something went wrong. Please try again., condition: {minutes: null}}

# ---- Trees
# A tree says what a sentence cannot: an article for each item of a list, a plural that no number counts,
# or a part that is left out when its slot is empty. The model chooses the order of its words.

# Would you like an upgrade?
utter_offer: "[root like [aux would] [nsubj you] [obj {items:or} [det a]] [punct ?]]"

# I recommend the risotto.
utter_recommend: "[root recommend [nsubj I] [obj {items:or} [det the]] [punct .]]"

# I have sent a receipt to ada@example.com.
utter_sent: "[root send [nsubj I] [aux have] [obj {items} [det a]] [obl? {address} [case to]] [punct .]]"

# Your basket contains an apple, a pear, and an orange.
utter_list_basket:
  - "[root contain [nsubj basket [nmod:poss you]] [obj {items} [det a]] [punct .]]"
  - {text: Your basket is empty., condition: {items: []}}

# How many tickets do you need?
utter_ask_how_many: "[root need [obj {item:lemma} [amod many [advmod how]]] [aux do] [nsubj you] [punct ?]]"

# Sorry, I could not find any flights to Oslo.
utter_not_found: |
  [root find [discourse sorry [punct ,]] [nsubj I] [aux could] [advmod not]
    [obj {item:lemma} Number=Plur [det any] [nmod? {destination} [case to]]] [punct .]]

# Sorry, the pool and the sauna are not available.
utter_unavailable: |
  [root available [discourse sorry [punct ,]] [nsubj {items} [det the]] [cop be] [advmod not] [punct .]]

# I apologize for the delay.
utter_apologize: "[root apologize [nsubj I] [obl {problems} [case for] [det the]] [punct .]]"
