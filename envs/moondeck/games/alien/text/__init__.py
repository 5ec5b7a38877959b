"""The game in words: names of actions, sentences for events, a seat's view, the cards and the rulebook."""
