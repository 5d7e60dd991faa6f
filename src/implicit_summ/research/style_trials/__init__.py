"""Whether knowing the author gives better titles: the paper's models, and ours."""
