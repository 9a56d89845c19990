// Full multi-task learning: entities, triggers and roles in one neural transition system.
(import 'lib/table4.libsonnet') {
  heads:: [{ type: 'transition_extractor' }],
  metric:: ['+TC', '+AC+'],
}
