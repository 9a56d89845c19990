// The transferred joint model, with the rule that splits a shared trigger into events.
(import '../lib/fewfc.libsonnet').joined(['fewfc/joint_new'], ['keep_apart'])
