"""The digest: what each thread is about, where it stands, and who owes an answer."""
