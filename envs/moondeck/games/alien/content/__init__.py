"""The game's material: its options, its cards and rooms as checked data, and their packing into Tables."""
