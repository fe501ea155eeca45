// The offer of a reminder, in a game's result.

const OFFERED = "acesup:reminder-offered";

/** Whether this browser can receive a push message. An iPhone can only from its home screen. */
export const hasPush = () =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

/** Reveals the offer, if it can work and has not been made before. @param {HTMLElement} offer */
export default function reveal(offer) {
  if (!hasPush() || Notification.permission === "denied") return;
  try {
    if (localStorage.getItem(OFFERED)) return;
    localStorage.setItem(OFFERED, "true");
    offer.hidden = false;
  } catch {
    // A browser that stores nothing would be asked every day, so it is not asked.
  }
}
