// The settings of every experiment, as plain Jsonnet sees them. An empty one leaves the choice to
// the experiment. `allennlp train` and `crudeoil-ee run` do not read this file: they put in its
// place the same values, as changed by their options and the CRUDEOIL_* variables.
{
  data: 'data',
  runs: 'runs',
  encoder: '',
  fold: '',
  device: '',
  seed: '',
  epochs: '',
  case: '',
}
