// Days are whole days since 1970. No time zone enters, so every reader sees the same dates.
// A range is [first, last], with both days included.
const DAY = 86400000;
const dateOf = (day) => new Date(day * DAY);
const isoOf = (day) => dateOf(day).toISOString().slice(0, 10);
const dateFormat = (parts) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...parts });
const FULL_DATE = dateFormat({ day: "numeric", month: "short", year: "numeric" });
const dayName = (day) => (day === null ? "Undated" : FULL_DATE.format(dateOf(day)));
const rangeName = ([first, last]) => FULL_DATE.formatRange(dateOf(first), dateOf(last)).replace(/(?<!–)\s/g, "\xa0");
const clamped = (number, least, most) => Math.max(least, Math.min(number, most));

function dayOf(iso) {
  const day = /^\d{4}-\d\d-\d\d/.test(iso) ? Date.parse(iso.slice(0, 10)) / DAY : NaN;
  return Number.isInteger(day) ? day : null;
}

const months = (name, count, format) => ({
  name,
  format,
  of: (day) => Math.floor(((dateOf(day).getUTCFullYear() - 1970) * 12 + dateOf(day).getUTCMonth()) / count),
  start: (period) => Date.UTC(1970, period * count) / DAY,
});

// Each unit numbers its periods, and knows the first day of each. Weeks start on Monday.
const DAY_AND_MONTH = dateFormat({ day: "numeric", month: "short" });
const MONTH_AND_YEAR = dateFormat({ month: "short", year: "numeric" });
const UNITS = [
  { name: "day", format: DAY_AND_MONTH, of: (day) => day, start: (period) => period },
  { name: "week", format: DAY_AND_MONTH, of: (day) => Math.floor((day + 3) / 7), start: (period) => period * 7 - 3 },
  months("month", 1, MONTH_AND_YEAR),
  months("quarter", 3, MONTH_AND_YEAR),
  months("year", 12, dateFormat({ year: "numeric" })),
  months("decade", 120, dateFormat({ year: "numeric" })),
];
const periodRange = (unit, period) => [unit.start(period), unit.start(period + 1) - 1];

// The finest unit that cuts a range into at most `most` periods.
const unitFor = ([first, last], most) => UNITS.find((unit) => unit.of(last) - unit.of(first) < most) ?? UNITS.at(-1);

// The next or previous range: a month is followed by a month, however long.
function shifted([first, last], step) {
  const unit = UNITS.find((unit) => String(periodRange(unit, unit.of(first))) === String([first, last]));
  return unit ? periodRange(unit, unit.of(first) + step) : [first, last].map((day) => day + step * (last - first + 1));
}

// The smallest calendar period that holds a range and more.
function widened([first, last]) {
  const periods = UNITS.map((unit) => periodRange(unit, unit.of(first)));
  return periods.find(([start, end]) => end >= last && end - start > last - first);
}

// The range of some sorted days without the few that lie far from the rest.
function bulkOf(days) {
  const spared = days.length < 4 ? 0 : Math.max(1, Math.floor(days.length / 20));
  const [low, high] = [days[spared], days.at(-1 - spared)];
  const reach = Math.max(31, (high - low) / 2);
  return [days.find((day) => day >= low - reach), days.findLast((day) => day <= high + reach)];
}

// The days at which to label an axis that has room for `most` labels, each with its label.
function dateTicks(range, most) {
  const unit = unitFor(range, 3 * most);
  const first = unit.of(range[0] - 1) + 1;
  const count = unit.of(range[1]) - first + 1;
  const days = Array.from({ length: count }, (_, number) => unit.start(first + number));
  return days.filter((_, number) => number % Math.ceil(count / most) === 0).map((day) => [day, unit.format.format(dateOf(day))]);
}
