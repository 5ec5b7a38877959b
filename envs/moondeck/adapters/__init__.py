"""The games as other libraries' environments, each written once for all games."""
