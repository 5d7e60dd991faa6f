# The study on AESLC and TIFU, for a machine with no GPU. docs/papers.md explains it.
name: study

study:
  grid: cpu
  # Finished cells hold no text, so they can be kept in git.
  folder: results/study
