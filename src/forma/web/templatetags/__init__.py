"""Filters and tags. Those of `display` and `pictures` are in every template."""
