"""The database: SQLAlchemy models, queries and the one writer."""
