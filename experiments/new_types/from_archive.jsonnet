// The three types, taught as a user would teach them.
(import '../lib/new_types.libsonnet').taught
