"""What is kept on disk: private atomic writes, locks, resumable work, model folders and the hub."""
