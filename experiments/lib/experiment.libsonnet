// The template of every experiment. An experiment overrides the hidden (::) fields; the AllenNLP
// config below them is derived. docs/training.md lists them.
local model = import 'model.libsonnet';
local minilm = 'sentence-transformers/all-MiniLM-L6-v2';

{
  local e = self,
  local chosen(name, default) = if e.settings[name] == '' then default else e.settings[name],
  local number(name, default) = std.parseInt(chosen(name, std.toString(default))),
  local is_number(word) = std.stripChars(word, '0123456789') == '',
  local fold = if e.settings.fold == '' then '' else 'fold%s/' % e.settings.fold,

  settings:: import 'default_settings.libsonnet',

  heads:: error 'an experiment must set "heads": see experiments/lib/heads.libsonnet',
  metric:: error 'an experiment must set "metric", the dev score that picks its best epoch',
  epochs:: 6,
  // The first epoch that may be picked, from 0. The rate is still too high before half time.
  validate_from:: std.floor(e.trainer.num_epochs / 2),
  last_epoch:: e.trainer.num_epochs - 1,
  batch_size:: 16,
  seed:: 13,
  // One file can have several variants. These are the words after the @ in "event_ner@bid-2".
  case:: std.filter(function(word) word != '', std.split(e.settings.case, '-')),
  // The variant, for an experiment that takes only these words, and a seed if it is `numbered`.
  variant_of(words, numbered=false)::
    local unknown = [w for w in e.case if !std.member(words, w) && !(numbered && is_number(w))];
    local choices = std.join(', ', words + if numbered then ['a seed'] else []);
    if unknown == [] then e.case
    else error 'this experiment has no variant "%s". After the @ it takes: %s' % [unknown[0], choices],
  numbered_seed:: (std.map(std.parseInt, std.filter(is_number, e.case)) + [13])[0],

  // The pretrained encoder, and the arguments of WordEncoder.
  encoder:: e.usual_encoder,
  usual_encoder:: minilm,
  shape:: {},
  // The experiment whose encoder this one starts from; `take` 'archive' also takes its heads.
  // Here and in `teachers`, a name that ends in / is an exported model's folder.
  start_from:: null,
  take:: 'encoder',
  // The experiments that run before the heads, frozen.
  stages:: [],
  parser:: null,
  // Steps with no weights, which run last.
  rules:: [],
  // For distillation: the experiments that give the soft targets on unlabelled text.
  teachers:: [],

  language:: 'en',
  window:: 120,
  train_on:: [e.split('train'), e.split('augmented')],
  dev_on:: e.split('dev'),
  // What `run` scores. Other dev data has no test part unless the experiment names one.
  test_on:: if e.dev_on == e.split('dev') then e.split('test') else null,
  held_out:: std.uniq([e.dev_on, if e.test_on == null then e.split('test') else e.test_on]),
  with_events:: false,

  // Small encoders want far higher rates than base-sized ones. Only the optimizer knows the size,
  // so a rate that follows from `usual_rate` is worked out for both.
  usual_rate:: 2e-4,
  local by_size(rate) =
    local large = (e { usual_rate:: 5e-5 })[rate];
    if large == e[rate] then large else { small: e[rate], large: large },
  encoder_rate:: e.usual_rate,
  head_rate:: 2e-3,

  pretrained:: chosen('encoder', e.encoder),
  corpus(name, split):: '%s/%s:%s' % [e.settings.data, name, split],
  split(name):: e.corpus('crudeoilnews', fold + name),
  market(split):: 'labels/market:' + split,
  // These see no labelled article, so one run serves every fold.
  local is_shared(experiment) =
    std.split(experiment, '@')[0] == 'combert' || std.startsWith(experiment, 'source_'),
  archive(experiment)::
    '%s/%s%s/model.tar.gz' % [e.settings.runs, if is_shared(experiment) then '' else fold, experiment],
  trained_parser:: { type: 'biaffine', archive: e.archive('parser') },

  local trained(name) = if std.endsWith(name, '/') then name else e.archive(name),
  local stages = std.map(e.archive, e.stages),
  local source =
    if e.start_from != null then trained(e.start_from)
    else if e.heads == [] && stages != [] then stages[0]
    else e.pretrained,
  local seed = number('seed', e.seed),

  random_seed: seed,
  numpy_seed: seed,
  pytorch_seed: seed,
  dataset_reader: {
    type: 'passages',
    held_out: e.held_out,
    distinct: true,
    with_events: e.with_events,
    window: e.window,
  },
  validation_dataset_reader: { type: 'passages', window: e.window },
  train_data_path: e.train_on,
  validation_data_path: e.dev_on,
  test_data_path: e.test_on,
  datasets_for_vocab_creation: ['train'],
  vocabulary: {
    type: 'event_assets',
    encoder: source,
    [if source != e.pretrained && e.pretrained != e.usual_encoder then 'based_on']: e.pretrained,
    stages: stages + if e.parser != null && 'archive' in e.parser then [e.parser.archive] else [],
    keep_labels: e.take != 'encoder',
    language: e.language,
    window: e.window,
  },
  local trainable = model.trainable(e.heads, std.map(trained, e.teachers)) + {
    encoder: e.shape,
    initializer: { type: e.take, [if e.take == 'pruned' then 'text']: e.split('train') },
  },
  model: model.whole(e.parser, stages, if e.heads != [] then trainable, e.rules),
  data_loader: { batch_sampler: { type: 'mixture', batch_size: e.batch_size }, quiet: true },
  trainer: {
    num_epochs: number('epochs', e.epochs),
    validation_metric: e.metric,
    optimizer: {
      type: 'encoder_and_heads',
      encoder_rate: by_size('encoder_rate'),
      head_rate: by_size('head_rate'),
    },
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.06, ratio: 50 },
    grad_norm: 5.0,
    callbacks: [{ type: 'validate_from', epoch: e.validate_from }],
    // By the clock, since an epoch may take an hour or less time than saving it would. Distributed
    // workers cannot agree on a clock, so they save each epoch.
    checkpointer: { keep_most_recent_by_count: 1 } + (
      if 'distributed' in e then {} else { save_completed_epochs: false, save_every_num_seconds: 120 }
    ),
    run_confidence_checks: false,
    // Left out, AllenNLP takes a GPU if there is one.
    [if e.settings.device != '' then 'cuda_device']:
      if e.settings.device == 'cpu' then -1
      else std.parseInt('0' + std.lstripChars(e.settings.device, 'cuda:')),
  },
}
