// Where values lie, with and without the few that lie far from the rest.

function extentOf(values) {
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > most) most = values[at];
  }
  return [least, most];
}

// `sorted` values, each with its weight. An outlier is among the outer `share` on its side, and
// further from the others than twice their spread.
function extentWithoutOutliers(sorted, weights, share) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const ranked = (rank) => {
    let seen = 0;
    return sorted.find((_, at) => (seen += weights[at]) > rank);
  };
  const outer = Math.round(total * share);
  const [low, high] = [ranked(outer), ranked(total - 1 - outer)];
  const reach = 2 * (high - low) || Infinity;
  return [
    sorted.find((value) => value >= low - reach),
    sorted.findLast((value) => value <= high + reach),
  ];
}
