// Draws the figures of one series, earliest first: changes as bars, and levels as a line.
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 6 });

function valueTicks(low, high, most) {
  const rough = (high - low || Math.abs(high) || 1) / most;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(low / step) - (low === high);
  return Array.from({ length: Math.ceil(high / step) + (low === high) - first + 1 }, (_, number) => (first + number) * step);
}

// Returns the picture, and `x` and `y`, which place a day and a value in it.
function seriesChart(figures, { width, height, withAxes }) {
  const asBars = figures[0].isChange && !figures[0].isPrediction;
  const values = figures.flatMap(({ value, consensus }) => [value, consensus ?? value, asBars ? 0 : value]).sort((a, b) => a - b);
  const ticks = withAxes ? valueTicks(values[0], values.at(-1), 5) : [values[0], values.at(-1)];
  const gaps = figures.slice(1).map((figure, before) => figure.day - figures[before].day).filter(Boolean).sort((a, b) => a - b);
  const usualGap = gaps[gaps.length >> 1] ?? 1;
  const days = [figures[0].day - usualGap / 2, figures.at(-1).day + usualGap / 2];
  const [left, right, top, bottom] = withAxes ? [46, width - 12, 10, height - 24] : [2, width - 2, 3, height - 3];
  const x = (day) => left + ((day - days[0]) / (days[1] - days[0])) * (right - left);
  const y = (value) => bottom - (ticks.at(-1) === ticks[0] ? 0.5 : (value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (bottom - top);
  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });

  for (const tick of withAxes ? ticks : []) {
    picture.append(
      shape("line", { class: tick ? "grid" : "grid zero", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, COMPACT.format(tick).replace("-", "−")),
    );
  }
  for (const [day, label] of withAxes ? dateTicks([Math.ceil(days[0]), Math.floor(days[1])], Math.floor(width / 80)) : []) {
    picture.append(shape("text", { x: Math.min(x(day), width - 26), y: height - 6, "text-anchor": "middle" }, label));
  }
  if (!asBars) {
    // A line across a long gap would show figures that nobody reported.
    const step = (figure, at) => `${at && figure.day - figures[at - 1].day <= 6 * usualGap ? "L" : "M"}${x(figure.day)} ${y(figure.value)}`;
    picture.append(shape("path", { class: "trend", d: figures.map(step).join("") }));
  }
  const room = x(gaps[gaps.length >> 2] ?? 1) - x(0);
  const [barWidth, radius] = [clamped(0.7 * room, 1.5, 36), withAxes ? clamped(width / figures.length / 3, 1.6, 4) : 1];
  for (const { day, value, consensus, dissent } of figures) {
    const name = dissent && withAxes ? "point disputed" : "point";
    picture.append(
      asBars
        ? shape("rect", { class: name, x: x(day) - barWidth / 2, width: barWidth, y: Math.min(y(0), y(value)), height: Math.max(1, Math.abs(y(0) - y(value))) })
        : shape("circle", { class: name, cx: x(day), cy: y(value), r: radius }),
    );
    if (withAxes && consensus !== null) picture.append(shape("path", { class: "consensus", d: `M${x(day)} ${y(consensus) - 4.5}l4.5 4.5-4.5 4.5-4.5-4.5z` }));
  }
  return { picture, x, y };
}
