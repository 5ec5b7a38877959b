"""From TOML to Tables: `entries` is the format, `reading` checks and merges it, and `packing` lays it out."""
