"""Mail, in every form that clients save it."""
