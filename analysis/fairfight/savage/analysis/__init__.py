"""The questions about an encounter, which `fairfight.answers` exports."""
