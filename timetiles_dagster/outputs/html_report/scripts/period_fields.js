// The period as two fields that can be typed in. Both ends are part of it.

function connectPeriodFields(filter, all) {
  const { timeStep, finestUnit } = filter.events;
  const fields = [byId("from"), byId("to")];
  let beingTyped = null;

  const apply = (event) => {
    beingTyped = null;
    const [first, last] = fields.map(({ value }) =>
      value.trim() ? parsePeriod(value) : { from: -Infinity, to: Infinity },
    );
    const isReversed = first && last && first.from >= last.to;
    [first, last].forEach((period, at) => {
      const isCause = isReversed && fields[at] === event.target;
      const fault = !period ? "Write it like 2024, 2024-03, 2024-03-01 or 2024-03-01 14:30." : "";
      fields[at].setCustomValidity(isCause ? "The period ends before it starts." : fault);
    });
    if (!event.target.reportValidity() || !first || !last) return;
    const from = Number.isFinite(first.from) ? timeStep.floor(first.from) : first.from;
    const to = Number.isFinite(last.to) ? timeStep.add(last.to - 1, 1) : last.to;
    filter.set({ period: from === -Infinity && to === Infinity ? null : { from, to } });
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
    const { from, to } = filter.range ?? { from: -Infinity, to: Infinity };
    const texts = periodEnds({ from, to });
    [from, to].forEach((edge, at) => {
      const field = fields[at];
      field.setCustomValidity("");
      // What was typed stays as it is while it means the same, and so does what is being typed.
      const meansTheSame = parsePeriod(field.value)?.[field.id] === edge;
      if (!meansTheSame && field !== beingTyped)
        field.value = Number.isFinite(edge) ? texts[at] : "";
    });
  });
}
