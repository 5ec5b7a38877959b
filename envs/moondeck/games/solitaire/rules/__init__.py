"""The rules. Read `state` and `flow` first: the other files hold what `flow` calls, by topic, and the dealing."""
