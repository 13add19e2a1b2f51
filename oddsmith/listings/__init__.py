"""Assembles the R and Python scripts that reproduce what is on screen."""
