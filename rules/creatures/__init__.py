"""What creatures are made of: scores, conditions, checks and hit points."""
