// What the server sends. Only the type checker reads this file.

/**
 * @typedef {object} Slider
 * @property {string} key
 * @property {number} value As it is saved.
 * @property {number} min
 * @property {number} max
 * @property {number} step
 * @property {boolean} isPercent
 * @property {string | null} place Where it is written. A default has none.
 * @property {string | null} comment
 */

/** @typedef {{ member: string, level: number | null, cells: (Slider | null)[] }} GridRow */
/** @typedef {{ columns: string[], rows: GridRow[] }} Grid */
/** @typedef {{ path: string, comment: string | null, sliders: Slider[], grid: Grid | null }} Group */
/** @typedef {{ name: string, groups: Group[], cellsLeftOut: number }} Sliders */

/**
 * @typedef {object} Moves
 * @property {number} revision Counts the states of the game.
 * @property {Record<string, number>} numbers
 * @property {string[]} policies The keys of those that a search added.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} isPinned
 * @property {boolean} hasPlayers Whether real players are laid over the curves.
 * @property {string | null} notice
 */

/** @typedef {{ title: string, metric: string, isBetterHigh: boolean }} Aim */

/**
 * @typedef {object} Results
 * @property {number} revision
 * @property {number} playthroughs
 * @property {number} of
 * @property {boolean} isSettled
 * @property {string[]} cards Each as HTML.
 * @property {string[]} verdicts
 * @property {Aim[]} aims
 * @property {string[]} policies
 */

/** @typedef {"matters" | "fix" | "exploit" | "fit"} AskKind */
/** @typedef {{ key: string, strength: number, effect: string }} Lever */

/**
 * @typedef {object} Ask It has one of the last three.
 * @property {AskKind} kind
 * @property {{ played: number, planned: number, stage: string | null }} [progress]
 * @property {{ html: string, levers: Lever[], offer: string | null }} [answer]
 * @property {string} [failure]
 */

/** @typedef {{ place: number, name: string, about: string }} Listed */
/** @typedef {{ open: string | null, files: Listed[], examples: Listed[] }} ScenarioList */

/**
 * @typedef {object} Parts
 * @property {ScenarioList} [scenarios]
 * @property {Sliders | null} [sliders]
 * @property {Moves} [moves]
 * @property {string | null} [fileMistake]
 * @property {{ revision: number, text: string } | null} [playMistake]
 * @property {Results | null} [results]
 * @property {Ask | null} [ask]
 */

/** @typedef {{ name: string, changed: [number, [string, string]][], added: string[] }} Rewritten */
/** @typedef {{ revision: number, files?: Rewritten[], obstacles?: string[], wrote?: string[] }} Reply */
/** @typedef {{ do: string, gesture?: string } & Record<string, unknown>} Command */

export {};
