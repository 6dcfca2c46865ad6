// What the server sends. Only the type checker reads this file.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {id: number, heading: number | null, level?: number}} Pose
 * @typedef {Pose & {state: string, row: number | null, face?: string, population?: number | null}} Person
 *
 * @typedef {object} State
 * @property {number} session
 * @property {boolean} running
 * @property {boolean} paused
 * @property {boolean} over
 * @property {boolean} closing
 * @property {number} time
 * @property {number} duration
 * @property {string} title
 * @property {string} new_cues
 * @property {Person[]} people
 * @property {Pose | null} visitor
 *
 * @typedef {object} Plan
 * @property {number} session
 * @property {boolean} seated
 * @property {string} planned
 * @property {string} timeline_key
 * @property {string[]} attitudes
 * @property {string[]} cues
 * @property {string[]} rules
 * @property {string[]} populations
 * @property {{name: string, rings: number[][]}[]} levels
 * @property {{levels: number[], ring: number[]}[]} flights
 */

export {};
