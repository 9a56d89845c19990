// Turns an experiment's heads, stages and rules into the config of a registered model.
local short_names = {
  tagger: 'bio_crf_tagger',
  gcn_roles: 'gcn_role_classifier',
  property: 'property_classifier',
  events: 'event_classifier',
  transitions: 'transition_extractor',
  event_types: 'event_type_classifier',
  dependencies: 'dependency_parser',
};
local without(object, keys) =
  { [key]: object[key] for key in std.objectFields(object) if !std.member(keys, key) };
local as_object(head) = if std.isString(head) then { type: head } else head;

{
  // A head may give its type by a short name, and a property its span extractor as `scope`.
  task(head)::
    local given = as_object(head);
    local type = std.get(short_names, given.type, given.type);
    local has_scope = type == 'property_classifier' && 'scope' in given;
    without(given, ['weight'] + if has_scope then ['scope'] else [])
    + { type: type, [if has_scope then 'span_extractor']: given.scope },

  // One head is a model by itself. Several share an encoder.
  trainable(heads, teachers)::
    local weights = [std.get(as_object(head), 'weight', 1) for head in heads];
    local is_weighted = std.any([weight != 1 for weight in weights]);
    if std.length(heads) == 1 && !is_weighted && teachers == [] then $.task(heads[0])
    else {
      type: 'joint_extractor',
      heads: std.map($.task, heads),
      [if is_weighted then 'loss_weights']: weights,
      [if teachers != [] then 'teachers']: teachers,
    },

  // Any other part makes it a pipeline.
  whole(parser, stages, trainable, rules)::
    if parser == null && stages == [] && rules == [] && trainable != null then trainable
    else {
      type: 'pipeline',
      [if parser != null then 'parser']: parser,
      [if stages != [] then 'stages']: stages,
      [if trainable != null then 'trainable']: trainable,
      [if rules != [] then 'rules']: rules,
    },
}
