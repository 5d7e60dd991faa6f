# A writer on the sample tickets: `kedro run --pipeline=writer --env=writer`.
name: sample-tickets
preset: writer_quick

source:
  path: data/01_raw/sample-tickets.csv

writer:
  column: Wrap-up
