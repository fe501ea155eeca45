// Starts a season's form from its organiser's time zone, which only the browser knows.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".season-form"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

const zone = field("time_zone");
if (zone.value === zone.defaultValue) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// East of the site, its tomorrow can be the organiser's today. A new season is offered a day later.
const now = new Date();
const tomorrow = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + 1));
const dayLength = 24 * 60 * 60 * 1000;
const [first, last] = [field("first_day"), field("last_day")];
const isBehind = tomorrow.getTime() - first.valueAsNumber === dayLength;
if (form.elements.namedItem("id") && isBehind && first.value === first.defaultValue) {
  first.valueAsDate = tomorrow;
  field("offered_day").value = first.value;
  const endsItsMonth = new Date(last.valueAsNumber + dayLength).getUTCDate() === 1;
  if (!endsItsMonth || last.value < first.value) last.valueAsNumber += dayLength;
}
