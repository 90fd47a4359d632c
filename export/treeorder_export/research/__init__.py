"""Baselines, ablations and the papers' tables. No embedded model depends on them."""
