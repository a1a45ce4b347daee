/** From a position on the analysis board to the table. */

import { sendLeftovers } from "../game/session.js";
import { ApiError, api } from "../site/api.js";
import { confirmed } from "../site/question.js";
import { asPaste } from "./study.js";

/** @param {import("./study.js").Study} study @param {number} step */
export async function playOn(study, step) {
  await sendLeftovers();
  if ((await hasGameInProgress()) && !(await agreesToLeaveIt())) return;
  const game = await api("POST", "imports/", asPaste(study, step));
  location.assign(`/games/${game.id}/`);
}

async function hasGameInProgress() {
  try {
    return (await api("GET", "games/current/")).commands.length > 0;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return false;
    throw error;
  }
}

const agreesToLeaveIt = () =>
  confirmed({
    title: "Leave your game in progress?",
    text: "You have one table. Playing on from here gives up the game that is on it now.",
    yes: "Play on from here",
    no: "Keep my game",
    style: "primary",
  });
