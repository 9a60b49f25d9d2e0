// The matching events, earliest first: with their rows, or else with their time and place alone.

const EVENTS_PER_STEP = 50;

function connectList(filter, { withheld }) {
  const [list, more] = [byId("list"), byId("list-more")];

  const extend = () => {
    const [shown, wanted] = [list.childElementCount, list.childElementCount + EVENTS_PER_STEP];
    const [matches, item] = filter.rows
      ? [filter.within(filter.found.rows), (row) => rowItem(row, filter)]
      : [earliestMatches(filter, wanted), (match) => bareItem(match, filter.events, withheld)];
    list.append(...matches.slice(shown, wanted).map(item));
    more.hidden = list.childElementCount >= filter.matches;
  };
  more.onclick = () => {
    extend();
    byId("list-pane").focus({ preventScroll: true });
  };

  filter.watch(() => {
    list.replaceChildren();
    byId("list-pane").scrollTop = 0;
    extend();
    byId("list-caption").textContent = listCaption(filter);
  });
}

function listCaption({ matches, period, rows, events }) {
  if (!matches) return "No event matches.";
  if (matches === 1) return "The only match.";
  const order = events.undated && period !== LACKING ? ", earliest first" : "";
  return sentences(`All ${number(matches)}${order}.`, rows && "Open one to read its row.");
}

// The `moment` and `place` of the first `wanted`, without sorting the millions after them.
function earliestMatches({ events: { moments, placeEnds }, inPeriod, inBox, byMoment }, wanted) {
  const quotas = byMoment.map((count, moment) => {
    const quota = Math.min(count * inPeriod[moment], wanted);
    wanted -= quota;
    return quota;
  });
  const matches = [];
  placeEnds.forEach((end, place) => {
    for (let event = inBox[place] ? (placeEnds[place - 1] ?? 0) : end; event < end; event++) {
      if (!quotas[moments[event]]) continue;
      quotas[moments[event]]--;
      matches.push({ moment: moments[event], place });
    }
  });
  return matches.sort((one, other) => one.moment - other.moment);
}
