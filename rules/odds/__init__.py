"""How likely things are."""
