// The period as two fields that can be typed in. Both ends are part of it.

function connectPeriodFields(filter, all) {
  const { timeStep, finestUnit } = filter.events;
  const fields = [byId("from"), byId("to")];
  let beingTyped = null;

  // Not by reportValidity(), which would pull the focus back from the field that can mend it.
  const showFault = (text, faulty) => {
    byId("period-fault").textContent = text;
    for (const field of fields) field.setCustomValidity(faulty.includes(field) ? text : "");
  };

  const apply = ({ target }) => {
    beingTyped = null;
    const [first, last] = fields.map(({ value }) => parseEnd(value));
    if (!first || !last) {
      const unread = fields.filter(({ value }) => !parseEnd(value));
      showFault("Write it like 2024, 2024-03, 2024-03-01 or 2024-03-01 14:30.", unread);
    } else if (first.from >= last.to) {
      showFault("The period ends before it starts. Change one of its ends.", [target]);
    } else filter.set({ period: periodBetween(first, last, timeStep) });
  };

  const whole = { from: finestUnit.floor(all.from), to: finestUnit.add(all.to - 1, 1) };
  periodEnds(whole).forEach((text, at) =>
    Object.assign(fields[at], {
      placeholder: text,
      oninput: () => (beingTyped = fields[at]),
      onblur: () => (beingTyped = null),
      onchange: apply,
    }),
  );

  filter.watch(() => {
    const { from, to } = filter.range ?? ALL_TIME;
    const texts = periodEnds({ from, to });
    showFault("", []);
    [from, to].forEach((edge, at) => {
      const field = fields[at];
      // What was typed stays as it is while it means the same, and so does what is being typed.
      const meansTheSame = parseEnd(field.value)?.[field.id] === edge;
      if (!meansTheSame && field !== beingTyped)
        field.value = Number.isFinite(edge) ? texts[at] : "";
    });
  });
}
