"""The R that students run in their browsers: its files, and the R code that we add to it."""
