"""R in the student's browser: its files, the editor, and the buttons that run a whole script."""
