"""What is legal and what it does. Start at `flow`, which leads to a module for each topic of the rules."""
