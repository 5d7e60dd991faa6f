# ${parameter:...} gives a checked parameter. `name` keeps each corpus's files apart.

raw_messages:
  type: implicit_summ.datasets.source.SourceDataset
  path: . # where a relative source.path starts
  source: ${parameter:source}
  # These two are for a path such as reddit://tifu.
  filepath: data/work/${parameter:name}/reddit
  credentials: reddit
  metadata: {kedro-viz: {layer: raw}}

evaluation_texts:
  type: implicit_summ.datasets.source.EvaluationTextsDataset
  path: .
  pairs: ${parameter:pairs}
  metadata: {kedro-viz: {layer: raw}}

# Checkpoints, and what later runs reuse: estimators and names found. Safe to delete.
work_folder:
  type: implicit_summ.datasets.folder.FolderDataset
  path: data/work/${parameter:name}

_table: &table
  type: pandas.ParquetDataset
  versioned: true

messages:
  <<: *table
  filepath: data/02_intermediate/${parameter:name}/messages.parquet
  metadata: {kedro-viz: {layer: intermediate}}

unreadable_messages:
  <<: *table
  filepath: data/02_intermediate/${parameter:name}/unreadable_messages.parquet
  metadata: {kedro-viz: {layer: intermediate}}

title_pairs:
  <<: *table
  filepath: data/03_primary/${parameter:name}/title_pairs.parquet
  metadata: {kedro-viz: {layer: primary}}

dropped_messages:
  <<: *table
  filepath: data/03_primary/${parameter:name}/dropped_messages.parquet
  metadata: {kedro-viz: {layer: primary}}

reply_pairs:
  <<: *table
  filepath: data/03_primary/${parameter:name}/reply_pairs.parquet
  metadata: {kedro-viz: {layer: primary}}

dropped_replies:
  <<: *table
  filepath: data/03_primary/${parameter:name}/dropped_replies.parquet
  metadata: {kedro-viz: {layer: primary}}

# Stored, so that a run can start from the nodes that wait for it.
checks_passed:
  type: json.JSONDataset
  filepath: data/work/${parameter:name}/checks_passed.json

estimator:
  type: implicit_summ.datasets.model.ModelDataset
  kind: estimator
  device: ${parameter:device}
  filepath: data/04_feature/${parameter:name}/estimator
  versioned: true
  metadata: {kedro-viz: {layer: feature}}

pair_scores:
  <<: *table
  filepath: data/04_feature/${parameter:name}/pair_scores.parquet
  metadata: {kedro-viz: {layer: feature}}

model_inputs:
  <<: *table
  filepath: data/05_model_input/${parameter:name}/model_inputs.parquet
  metadata: {kedro-viz: {layer: model_input}}

titler:
  type: implicit_summ.datasets.model.ModelDataset
  kind: titler
  device: ${parameter:device}
  filepath: data/06_models/${parameter:name}/titler
  versioned: true
  metadata: {kedro-viz: {layer: models}}

training_rounds:
  <<: *table
  filepath: data/06_models/${parameter:name}/training_rounds.parquet
  metadata: {kedro-viz: {layer: models}}

example_scores:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/example_scores.parquet
  metadata: {kedro-viz: {layer: model_output}}

estimator_figures:
  type: json.JSONDataset
  filepath: data/07_model_output/${parameter:name}/estimator_figures.json
  versioned: true
  metadata: {kedro-viz: {layer: model_output}}

results:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/results.parquet
  metadata: {kedro-viz: {layer: model_output}}

differences:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/differences.parquet
  metadata: {kedro-viz: {layer: model_output}}

report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

corpus_counts:
  type: json.JSONDataset
  filepath: data/08_reporting/${parameter:name}/corpus_counts.json
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

corpus_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/corpus_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The writer pipeline, which also uses the entries above from the estimator to the differences.

given_summaries:
  type: implicit_summ.datasets.source.SummariesDataset
  path: .
  writer: ${parameter:writer}
  metadata: {kedro-viz: {layer: raw}}

summary_pairs:
  <<: *table
  filepath: data/03_primary/${parameter:name}/summary_pairs.parquet
  metadata: {kedro-viz: {layer: primary}}

dropped_threads:
  <<: *table
  filepath: data/03_primary/${parameter:name}/dropped_threads.parquet
  metadata: {kedro-viz: {layer: primary}}

# With their whole messages, against which the written sentences are checked.
held_out_threads:
  type: MemoryDataset
  copy_mode: assign

writer:
  type: implicit_summ.datasets.model.ModelDataset
  kind: writer
  device: ${parameter:device}
  filepath: data/06_models/${parameter:name}/writer
  versioned: true
  metadata: {kedro-viz: {layer: models}}

writer_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/writer_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The audit pipeline.

# With all of the user's columns, which the stored table of messages leaves out.
audited_messages:
  type: MemoryDataset
  copy_mode: assign

auditor:
  type: implicit_summ.datasets.model.ModelDataset
  kind: auditor
  device: ${parameter:device}
  filepath: data/06_models/${parameter:name}/auditor
  versioned: true
  metadata: {kedro-viz: {layer: models}}

audit_scores:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/audit_scores.parquet
  metadata: {kedro-viz: {layer: model_output}}

audit_figures:
  type: json.JSONDataset
  filepath: data/07_model_output/${parameter:name}/audit_figures.json
  versioned: true
  metadata: {kedro-viz: {layer: model_output}}

audit_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/audit_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The digest pipeline.

digest_table:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/digest.parquet
  metadata: {kedro-viz: {layer: model_output}}

digest_figures:
  type: json.JSONDataset
  filepath: data/07_model_output/${parameter:name}/digest_figures.json
  versioned: true
  metadata: {kedro-viz: {layer: model_output}}

digest_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/digest.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The quotes pipeline.

reference_messages:
  type: implicit_summ.datasets.source.ReferencesDataset
  path: .
  summarizer: ${parameter:summarizer}
  metadata: {kedro-viz: {layer: raw}}

reply_inputs:
  <<: *table
  filepath: data/05_model_input/${parameter:name}/reply_inputs.parquet
  metadata: {kedro-viz: {layer: model_input}}

# Methods and test sets are handed on as they are: a copy would lose what they have computed.
summary_trials: &handed_on
  type: MemoryDataset
  copy_mode: assign
reply_methods: *handed_on
iqe_methods: *handed_on
chosen_methods: *handed_on

summarizer:
  type: implicit_summ.datasets.model.ModelDataset
  kind: summarizer
  device: ${parameter:device}
  filepath: data/06_models/${parameter:name}/summarizer
  versioned: true
  metadata: {kedro-viz: {layer: models}}

iqe_record:
  type: json.JSONDataset
  filepath: data/06_models/${parameter:name}/iqe_record.json
  versioned: true
  metadata: {kedro-viz: {layer: models}}

summary_scores:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/summary_scores.parquet
  metadata: {kedro-viz: {layer: model_output}}

summary_results:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/summary_results.parquet
  metadata: {kedro-viz: {layer: model_output}}

summary_differences:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/summary_differences.parquet
  metadata: {kedro-viz: {layer: model_output}}

quote_precision:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/quote_precision.parquet
  metadata: {kedro-viz: {layer: model_output}}

quotes_as_summaries:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/quotes_as_summaries.parquet
  metadata: {kedro-viz: {layer: model_output}}

rouge_by_pagerank:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/rouge_by_pagerank.parquet
  metadata: {kedro-viz: {layer: model_output}}

summary_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/summary_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The study pipeline.

# The parameters with no preset laid under them. A hook fills it.
given_parameters: *handed_on

study_sources:
  type: implicit_summ.datasets.corpora.CorporaDataset
  path: .
  filepath: data/work
  credentials: reddit
  metadata: {kedro-viz: {layer: raw}}

# Where a relative study.folder starts.
project_folder:
  type: implicit_summ.datasets.folder.FolderDataset
  path: .

study_titles:
  type: implicit_summ.datasets.folder.FolderDataset
  path: data/07_model_output/${parameter:name}/study_titles

study_cells: *handed_on
study_corpora: *handed_on
study_outcomes: *handed_on
study_tables: *handed_on

study_files:
  type: partitions.PartitionedDataset
  path: data/08_reporting/${parameter:name}/study_tables
  dataset:
    type: text.TextDataset
    fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  overwrite: true
  metadata: {kedro-viz: {layer: reporting}}

study_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/study_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}

# The style pipeline.

pair_styles:
  <<: *table
  filepath: data/04_feature/${parameter:name}/pair_styles.parquet
  metadata: {kedro-viz: {layer: feature}}

style_variation:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/style_variation.parquet
  metadata: {kedro-viz: {layer: model_output}}

author_profiles:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/author_profiles.parquet
  metadata: {kedro-viz: {layer: model_output}}

style_scores:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/style_scores.parquet
  metadata: {kedro-viz: {layer: model_output}}

style_results:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/style_results.parquet
  metadata: {kedro-viz: {layer: model_output}}

style_controls:
  <<: *table
  filepath: data/07_model_output/${parameter:name}/style_controls.parquet
  metadata: {kedro-viz: {layer: model_output}}

style_report:
  type: text.TextDataset
  fs_args: {open_args_load: {encoding: utf-8}, open_args_save: {encoding: utf-8}}
  filepath: data/08_reporting/${parameter:name}/style_report.html
  versioned: true
  metadata: {kedro-viz: {layer: reporting}}
