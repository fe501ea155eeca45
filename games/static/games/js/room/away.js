// Brings a player back to their room when its next deal starts, from their review or the guide.

import { byId } from "../common/dom.js";
import { fetchRoom, RoomFollower } from "./follow.js";

const code = /([^/]+)\/$/.exec(byId("room-away").dataset.room ?? "")?.[1];
const answer = code ? await fetchRoom(code) : null;
if (answer?.status === 200 && answer.data.you) {
  const follower = new RoomFollower(answer.data);
  follower.addEventListener("change", () => {
    const { before, room, you } = follower;
    // A phone that was locked during the countdown finds the deal already running.
    const hasBegun = room.phase === "playing" && room.game !== before.game;
    if (you?.playing && (room.phase === "countdown" || hasBegun)) follower.load(room.url);
  });
}
