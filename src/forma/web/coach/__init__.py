"""The Coach pages: asking for a session, the ledger that it is designed from, and scores."""
