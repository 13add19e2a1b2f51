"""Hand-ins in, grades out."""
