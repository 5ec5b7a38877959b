"""Drawing. A game describes a scene; `looks` turns its things into shapes, which `svg` and `raster` both draw."""
