"""Reading a roster from a BattleScribe catalogue."""
