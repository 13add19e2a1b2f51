"""The browser holds a visitor's work, choices and files. The server has a copy that it can lose."""
