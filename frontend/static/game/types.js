/** All that a page, a game source or an extension may know of the table. Browsers never load this. */

/** @import { Child } from "../site/dom.js" */
/** @import { Game, GameRecord } from "./records.js" */
/** @import { Play } from "./rules/play.js" */

/** @typedef {{version: number, moves: string[]}} Batch Commands that follow the first `version`. */

/**
 * @typedef {object} GameSource Where one game is kept.
 * @property {GameRecord} record The game as it was opened.
 * @property {() => Promise<GameRecord>} load The game as it is now.
 * @property {(batch: Batch) => Promise<Game | Pick<Game, "version" | "status">>} send Stores all
 *   or none. A `Refusal` makes the table load the game. After any other error it sends the batch
 *   again. An error with `isTemporary: false` stays on show meanwhile.
 * @property {Batch | null} [unsent] What an earlier page left with `keep`.
 * @property {(unsent: Batch) => void} [keep] Told whenever the commands still to send change.
 * @property {() => Batch | null} [keptByAnother] What another tab has given to `keep` since.
 * @property {() => Promise<unknown>} [flush] For a source that is not the server: sends it the game.
 * @property {(log: string[], stands: GameRecord) => void} [rescue] Offered a log that the table drops.
 * @property {(session: Syncing, until: AbortSignal) => void} [watch] Told when play begins.
 */

/**
 * @typedef {object} Syncing
 * @property {() => Promise<void>} sync Sends what is waiting.
 * @property {(version?: number) => Promise<void>} catchUp Also loads, unless it has that version.
 */

/**
 * @typedef {object} TableApi
 * @property {Game | null} game As the source last described it.
 * @property {Play | null} play The state on show, with moves that the source may not have yet.
 * @property {"saved" | "saving" | "unsaved"} saving
 * @property {Error | null} obstacle Why the source takes nothing, where waiting will not help.
 * @property {boolean} playable
 * @property {boolean} compact Whether the cards are drawn small.
 * @property {(extension: Extension) => void} use
 * @property {(source: GameSource) => void} start Deals or resumes, in place of any other game.
 * @property {(...commands: string[]) => boolean} command Plays all or none, and shows any refusal.
 * @property {() => Promise<void>} saved Rejects if the server cannot be given every move now.
 * @property {() => Promise<void>} catchUp Loads the game from its source again.
 * @property {(locked: boolean) => void} lock While locked, input is ignored.
 * @property {() => void} cancelMove Puts down whatever is held or dragged.
 * @property {(text: string) => void} notify A passing message, seen and heard.
 * @property {(...content: Child[]) => void} showNotice It stays until the position changes.
 * @property {(move: string) => void} showHint Lights a move until the position changes.
 * @property {(text: string) => void} setCaption The word above the deal's number.
 */

/** @typedef {(table: Readonly<TableApi>) => unknown} Hook */

/**
 * @typedef {object} Extension
 * @property {Record<string, Hook>} [actions] By `data-action`. The button is busy while one runs.
 * @property {Hook} [onStart] A game is on the table.
 * @property {Hook} [onChange] Its position is new.
 * @property {Hook} [onWin] The last card is home here, perhaps not yet at the source.
 * @property {Hook} [onSaving] The source has answered, or failed to.
 * @property {Hook} [onEnd] The source has the game as won or abandoned.
 */

/** @typedef {Record<string, unknown>} GameOptions The body of `POST games/`, `give_up` included. */
/** @typedef {(options: GameOptions) => Promise<Game>} CreateGame */

/**
 * @typedef {object} WinScreen
 * @property {HTMLElement} section The extension's own, to fill.
 * @property {(share: () => unknown) => void} shareWith Replaces Share for this game.
 */

/**
 * @typedef {object} SoloHooks
 * @property {(options: GameOptions, usual: CreateGame) => Promise<Game>} [createGame]
 * @property {(game: Game, screen: WinScreen) => unknown} [fillWinScreen] Once the win is saved.
 */

/** @typedef {Extension & SoloHooks} SoloExtension */

export {};
