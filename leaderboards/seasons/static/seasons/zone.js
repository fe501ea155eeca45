// A new season starts from its organiser's time zone, which only the browser knows.

const field = /** @type {HTMLInputElement} */ (document.getElementById("id_time_zone"));
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isKnown = [...(field.list?.options ?? [])].some((option) => option.value === zone);
if (isKnown && field.value === field.defaultValue) field.value = zone;
