"""What outlasts a table: results, ratings, boards, daily deals and settings."""
