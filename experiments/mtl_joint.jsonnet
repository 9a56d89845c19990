// The model of joint.jsonnet, on the data and epochs of the other task set-ups.
(import 'lib/table4.libsonnet') {
  heads:: (import 'joint.jsonnet').heads,
  metric:: ['+TC', '+AC+'],
}
