"""How the game is played. Start at flow.py: `proceed` performs the tasks on a stack until one asks a seat a question.

state, actions, tasks, questions and events are the machinery, and the other files each hold a topic of the rules.
"""
