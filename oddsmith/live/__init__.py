"""Rooms: who is where, and what the room answered."""
