
// Draws both levels of the association table.

/**
 * Returns an owner's entries, with those that have left and are only now let go of.
 * @param {Owner} owner
 * @param {number} step
 */
function entriesAt(owner, step) {
  return (owner.entries ?? []).filter(e => e.from <= step && (e.to === undefined || step < e.to || step <= (e.released ?? 0)));
}

/**
 * @param {number} i
 * @param {number} step
 */
function drawOwner(i, step) {
  const owner = run.owners[i], entries = entriesAt(owner, step);
  const row = (/** @type {Entry} */ e) => {
    const gone = e.to !== undefined && e.to <= step;
    return tag("tr", classes(step > 0 && (e.from === step || e.released === step) && "hot"),
      [e.key, e.policy, e.value].map(text => tag("td", {}, gone ? tag("s", {}, text) : text)));
  };
  const size = `${count(during(owner.entries, step).length, "key")} in ${count(valueAt(owner.buckets, step, 0), "bucket")}`;
  return [
    div("entry", tag("small", {}, "disguised address "), owner.disguised, " ↓"),
    tag("div", classes("card owner", i === run.steps[step].owner && "hot"),
      tag("b", {}, "Level 2: " + owner.label, " ", tag("small", {}, size)),
      entries.length > 0 && tag("table", {},
        tag("tr", {}, ["key", "policy", "value"].map(text => tag("th", {}, text))), entries.slice(-limits.entries).map(row)),
      entries.length > limits.entries && hint(`and ${number(entries.length - limits.entries)} older keys`)),
  ];
}

/** @param {number} step */
function drawAssociations(step) {
  const now = run.steps[step];
  const present = new Set([...run.owners.keys()].filter(i =>
    entriesAt(run.owners[i], step).length > 0 || i === now.owner && valueAt(run.owners[i].buckets, step, 0) > 0));
  const chosen = [...new Set([...recent(step, "owner").filter(i => present.has(i)), ...present])].slice(0, limits.owners).sort((a, b) => a - b);
  const shards = new Set(chosen.map(i => run.owners[i].shard));
  if (now.shard !== undefined) shards.add(now.shard);
  const shard = (/** @type {number} */ n) => {
    const buckets = valueAt(run.shards?.[n], step, 0), owners = chosen.filter(i => run.owners[i].shard === n);
    return tag("div", classes("tier shard", n === now.shard && "hot"),
      heading(`Level 1: shard ${n}`, [buckets > 0 && count(buckets, "bucket"), owners.length === 0 && "the owner comes next"].filter(Boolean).join(", ")),
      owners.map(i => drawOwner(i, step)));
  };
  show("associations", shards.size === 0 ? hint("empty") : [
    [...shards].map(shard),
    present.size > chosen.length && hint(`Showing ${chosen.length} of ${number(present.size)} owners: the latest ones concerned.`),
    hint("Apple's first level has no shards, and negates the address where ours flips its bits."),
  ]);
}
