"""Queues, cards, explanations and example sentences."""
