// Three event types are held out of CrudeOilNews, and then taught. A variant is the number of
// events of each to teach with, or "all".
local types = ['EMBARGO', 'OVERSUPPLY', 'CIVIL_UNREST'];

{
  without(parts): [
    (if std.isString(part) then { location: part } else part) + { without: types }
    for part in parts
  ],

  taught: (import '../joint.jsonnet') + (import 'teach.libsonnet') {
    local e = self,
    start_from:: 'new_types/base',
    replay:: $.without(super.replay),
    lessons:: [{
      location: e.split('train'),
      types: types,
      [if e.case != [] && e.case != ['all'] then 'examples']: std.parseInt(e.case[0]),
      // With or without replay, an epoch has as many steps.
      draw: 960 - std.sum([part.draw for part in e.replay]),
    }],
  },
}
