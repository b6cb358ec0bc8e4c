"""Extraction methods: arrays in, arrays out."""
