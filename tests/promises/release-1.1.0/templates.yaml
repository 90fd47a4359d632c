utter_inbox: "You have {count} new message(s)."
utter_state: "The {device} is on."
utter_total: "That comes to {sum:money=USD}, due on {day:date}."
utter_guests: "{names:most=2} is invited."
