"""The Long Cold's format of packs, its checks, and laying it out. Each extends the module of its name above."""
