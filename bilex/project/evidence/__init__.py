"""What the corpora say, as arrays for the methods. Computed on demand, and cached."""
