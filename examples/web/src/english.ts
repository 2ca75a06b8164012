import type { Pile, Side } from "puluc/play";

import type { ErrorWords, EventWords, OptionWords } from "./words.js";

const some = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
const sides = { puluc: ["Light", "Dark"], "bouge-shodra": ["Bulls", "Stones"] };

const options: OptionWords = {
  road: ["Spaces on the road"],
  counters: ["Counters for each side"],
  scoring: [
    "What the corn scores",
    { matching: "Faces that match (Sapper)", spots: "Black faces (Collins)" },
  ],
  cornWeights: ["How the corn falls", { fair: "Black as often as blank" }],
  onRoad: ["Piles on the road", { many: "Any number", one: "One for each side" }],
  farEnd: [
    "At the far end, a counter",
    { loop: "Comes round again", leave: "Goes back to the hand", bounce: "Turns back" },
  ],
  fire: ["A fire that burns what lands on it", { none: "None", middle: "In the middle" }],
  throwsPerTurn: ["Throws in a turn"],
  carry: ["Captives are carried", { home: "Back home", onward: "On to the far end" }],
  ending: [
    "A side loses when",
    { eaten: "All its counters are eaten", caught: "All its counters are caught" },
  ],
  ownPile: ["Landing on your own pile", { block: "Is not allowed", join: "Joins the two" }],
  freed: ["Rescued counters", { ride: "Ride with the pile", stay: "Stay on the space" }],
  exit: ["To leave the road", { any: "Any throw that is enough", exact: "The exact throw" }],
  first: ["Who begins", { 0: "Light", 1: "Dark", bulls: "Bulls", stones: "Stones" }],
  stonesToTake: ["Stones that the bulls must take"],
};

const events: EventWords = {
  thrown: (it) => `a throw of ${it.throw}`,
  entered: (it) => `a counter enters on ${it.destination}`,
  moved: (it) =>
    `from ${it.origin} ${it.destination === null ? "off the road" : `to ${it.destination}`}`,
  caught: (it) => `${some(it.count, "counter")} caught`,
  eaten: (it) => `${some(it.count, "captive")} eaten`,
  freed: (it) => `${some(it.count, "counter")} freed`,
  burnt: (it) => `${some(it.count, "counter")} burnt`,
  passed: () => "no move",
  placed: (it) => `a stone on ${it.destination}`,
  stepped: (it) => `from ${it.origin} to ${it.destination}`,
  hopped: (it) => `from ${it.origin} to ${it.destination}, taking the stone on ${it.over}`,
};

const badValue: ErrorWords["bad-value"] = ({ option, minimum, maximum }) =>
  `“${options[option]?.[0] ?? option}” cannot be that.` +
  (minimum === null ? "" : ` It takes numbers from ${minimum} to ${maximum}.`) +
  ({ fire: " They must differ.", cornWeights: " Their sum is at most 65,536." }[option] ?? "");

const errors: ErrorWords = {
  "own-pile": (it) => `Space ${it.space} holds your own counter.`,
  "no-pile": (it) => `You have no pile on space ${it.space}.`,
  "empty-hand": () => "You have no counter in hand.",
  "one-pile-only": () => "You may have only one pile on the road.",
  "inexact-exit": (it) => `That pile leaves the road only with a ${it.needed}.`,
  "throw-of-zero": () => "A throw of 0 moves nothing.",
  occupied: (it) => `${it.point} is not empty.`,
  "unknown-action": () => "That piece cannot go there.",
  "bad-value": badValue,
  "wrong-type": badValue,
  "unknown-option": (it) => `There is no rule called “${it.option}”.`,
  "bad-argument": () => "This page plays only two-sided Puluc and Bouge Shodra.",
  io: () => "Part of the page could not be loaded. Check the connection.",
};

export const english = {
  language: "en",
  other: { language: "es", name: "Español" },
  games: { puluc: "Puluc", "bouge-shodra": "Bouge Shodra" },
  sides,
  options,
  events,
  errors,
  otherError: "That cannot be done.",
  badLink: (why: string) => `The link's rules were not used. ${why}`,

  /** The text of each element of index.html that has `data-say`. */
  page: {
    newGame: "New game",
    undo: "Undo",
    hints: "Hints",
    howToPlay: "How to play",
    story: "The game so far",
    download: "Download the transcript",
    share: "Copy a link to these rules",
    pace: "Pace",
    ownRules: "Your own rules",
    familyIsRight: "Where a family plays differently, the family is right.",
    cancel: "Cancel",
    start: "Start",
    keys: "With a keyboard: Tab and the arrows reach the board and the moves, and Enter plays. U undoes, and H shows hints. The keys 0 to 4 give the black faces of real corn.",
    whose: "Whose games these are",
    whosePuluc:
      "Q'eqchi' and Mopan Maya families in Guatemala and Belize play Puluc, which is also called bul or bool-ik. Verbeeck describes a calm and friendly game that belongs to the vigil of the maize. This page knows only its moves, and nothing of that occasion or what it means to the players.",
    whoseRules:
      "The rules here were written down by outsiders, whose accounts differ. Where a family plays differently, the family is right, and can set its own rules in a new game.",
    whoseShodra:
      "Bouge Shodra, “bull's chess”, is a game of the Tuvans, who are said to have had it from the Mongols.",
    collins:
      "T. J. Collins wrote down these Q'eqchi' words, which Culin printed in 1907. The spelling is his, and Q'eqchi' is written differently today.",
    unchecked: "No native speaker has checked this page's Spanish.",
  },
  glossary: {
    corn: "the corn dice",
    black: "the black-spotted face",
    blank: "the blank face",
    space: "a space between two kernels",
    caught: "“I caught”",
    eaten: "“he is eaten”",
    freed: "“they are living again”",
  },
  teaching: {
    puluc: [
      "Throw four kernels of corn. With each throw, bring a counter from your hand onto the road, or move one of your piles that many spaces, the way that its arrow points.",
      "Land on the other side's pile to catch it. Carry your captives off the road, and they are eaten. But a pile can be caught on the way, and then its captives are rescued.",
      "The side that still has counters to play wins. Tap a pile or your hand, or one of the moves under the corn.",
    ],
    "bouge-shodra": [
      "Two bulls play against 24 stones. A bull steps along a line to the next point, or hops over a stone and takes it.",
      "The stones' side places one stone in each turn. When all are placed, it steps one along a line.",
      "The bulls win by taking stones. The stones win when neither bull can move, and with honour if both are then in the shaded traps. Tap a piece, and then where it goes.",
    ],
  },
  theseRules: "The rules of this game",

  form: {
    game: "Game",
    computer: "Players",
    against: (side: string) => `You (${side}) and the computer`,
    together: "Two people, on this screen",
    level: "The computer",
    levels: { easy: "Easy", middling: "Middling", hard: "Hard" },
    corn: "Corn",
    corns: { page: "The page throws it", real: "We throw real corn" },
    preset: "Rules",
    presetOf: (author: string) => `As ${author} wrote them`,
    own: "Our own",
    numbers: "Other numbers…",
    spaces: "Spaces, such as 3, 7",
  },
  paces: { calm: "Calm", quick: "Quick", instant: "Instant" },
  copied: "The link is copied.",

  you: "you",
  computer: "computer",
  inHand: (count: number) => `${count} in hand`,
  lost: (count: number) => `${count} lost`,
  taken: (count: number, goal: number) => `${count} of ${goal} taken`,
  black: (count: number) => `${count} black`,
  space: (space: number, pile: Pile | undefined, hasFire: boolean) =>
    `Space ${space}${hasFire ? ": fire" : ""}` +
    (pile
      ? `: ${sides.puluc[pile.side]}, ${some(pile.own, "counter")}, ${some(pile.captives, "captive")}, heading ${pile.homeward ? "home" : "out"}`
      : ""),
  point: (point: string, side: Side | null) =>
    point + (side === null ? "" : [": bull", ": stone"][side]),

  yourTurn: "Your turn",
  turnOf: (side: string) => `${side} to play`,
  computersTurn: "The computer plays",
  throwFor: (side: string) => `Throw the corn for ${side}`,
  winner: (side: string, isHonourable: boolean) =>
    `${side} won${isHonourable ? ", with honour" : ""}!`,
  draw: "A draw",
  howManyBlack: "How many kernels show black?",
  chooseMove: "Choose a move.",
  chooseWhich: "Two moves end there. Tap what should move.",
  mustPass: "Nothing can move.",
  placeStone: "Place a stone on an empty point.",
  choosePiece: "Tap a piece, and then where it goes.",
  stuck: "That piece cannot move.",
  again: "Play again",

  enter: "Enter",
  off: "off",
  pass: "Pass",
  catches: "catch",
  burns: "burns",
  advised: "advised",
  thinking: "Looking for a hint…",
  searched: (move: string) => `A search advises ${move}.`,
  solving: (share: string) => `Exact chances: ${share} ready.`,
  exact: (hasDraws: boolean) =>
    `Exact chances to win, with best play.${hasDraws ? " A draw counts half." : ""}`,
  noWorker: "The search could not be run. The computer plays simply, and has no hints.",
};
