"""Reading a stat block as it is pasted from a book."""
