"""What replies teach our summariser: which sentences get answered, and which words come back."""
