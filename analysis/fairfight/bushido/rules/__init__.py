"""The rules of pools, blows, hits and shots."""
