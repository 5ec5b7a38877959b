"""From TOML to Tables: `entries` is the format, `reading` merges and checks it, and `packing` lays it out."""
