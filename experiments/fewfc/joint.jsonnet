// The transferred joint model, with the rules that count events as FewFC does.
(import '../lib/fewfc.libsonnet').joined(['fewfc/joint_new'], ['drop_repeats', 'keep_apart'])
