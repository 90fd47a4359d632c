"""YAML as people write it, and the place of each variant in it."""
