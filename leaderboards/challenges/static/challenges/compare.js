// Fills in two games' marks once the worker has measured them.

for (let wait = 800; wait < 60_000 && document.querySelector("[data-pending]"); wait *= 1.5) {
  await new Promise((resolve) => setTimeout(resolve, wait));
  const response = await fetch(location.href).catch(() => null);
  const later = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const scores = later.getElementById("scores");
  if (scores) document.getElementById("scores")?.replaceWith(scores);
}

export {};
