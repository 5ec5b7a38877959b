"""The game in words: names, actions, events, questions, a seat's view, the cards and the rulebook."""
