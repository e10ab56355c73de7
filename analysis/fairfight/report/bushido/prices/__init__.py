"""The price page: what `fairfight bushido balance -o DIR` writes."""
