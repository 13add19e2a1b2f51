"""What every layer uses: the one error, limits, settings, wording and escaping."""
