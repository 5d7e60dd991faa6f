# Any subreddits, as Pushshift-style dumps: `implicit-summ fetch reddit` says where to get them.
name: reddit
preset: default

source:
  path: data/01_raw/reddit

# Summaries are tested on the TIFU posts.
pairs:
  exclude_if_present: [data/01_raw/tifu]

# For the quotes pipeline. Settings are chosen on half of the TL;DRs, and tested on the other half.
summarizer:
  references: {tifu: data/01_raw/tifu}
  hold_out_quotes: true
  compare_iqe: true
