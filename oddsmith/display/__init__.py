"""What exhibits are made of, and how it is drawn, free of any screen."""
