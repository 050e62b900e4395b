"""What a person can ask for: which table is meant, hints, reviews and slow work. No Discord."""
