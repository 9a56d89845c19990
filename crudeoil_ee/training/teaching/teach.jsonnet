// How this folder's new event types were trained. To change a setting, edit a copy and give it to
// `crudeoil-ee teach --config`. `allennlp train` runs this file where it lies, and puts the
// cross-validation scores in its metrics.json.
local path = std.split(std.strReplace(std.thisFile, '\\', '/'), '/');
local here(name) = std.join('/', path[:std.length(path) - 1] + [name]);

{
  dataset_reader: { type: 'taught_examples', model: here('.') },
  train_data_path: here('examples.txt'),
  vocabulary: { type: 'empty' },
  data_loader: { type: 'multiprocess', batch_size: 1, quiet: true },
  model: {
    type: 'taught_types',
    // The least confidence of a trigger. Lower finds more events, and more wrong ones.
    threshold: 0.5,
    // The L2 penalties of the classifiers of trigger words, and of roles.
    sense_penalty: 2,
    role_penalty: 0.12,
    // The shipped sentences' uses of a trigger word count as at most this many look-alikes.
    background_weight: 3,
  },
  trainer: { type: 'cross_validated', folds: 10 },
}
