// That encoder with fresh heads, on the five new types at once.
(import '../lib/fewfc.libsonnet') {
  start_from:: $.sibling('joint_base'),
  heads:: (import 'joint_base.jsonnet').heads,
  metric:: ['+TC', '+AC+'],
  epochs:: 12,
}
