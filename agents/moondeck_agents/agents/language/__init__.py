"""Language models as players: a seat's conversation, reading replies, the agent, and OpenAI-compatible endpoints."""
