"""Trains the network of hard and expert: `python -m training`."""
