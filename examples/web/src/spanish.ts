// No native speaker has checked this.

import type { ErrorWords, OptionWords, Words } from "./words.js";

const some = (count: number, ...nouns: string[]): string =>
  [count, ...nouns.map((noun) => (count === 1 ? noun : `${noun}s`))].join(" ");
const sides = { puluc: ["Claras", "Oscuras"], "bouge-shodra": ["Toros", "Piedras"] };

const options: OptionWords = {
  road: ["Casillas del camino"],
  counters: ["Fichas de cada lado"],
  scoring: [
    "Lo que vale el maíz",
    { matching: "Caras iguales (Sapper)", spots: "Caras negras (Collins)" },
  ],
  cornWeights: ["Cómo cae el maíz", { fair: "Negro o liso por igual" }],
  onRoad: ["Pilas en el camino", { many: "Las que sean", one: "Una por lado" }],
  farEnd: [
    "Al final del camino, una ficha",
    { loop: "Da otra vuelta", leave: "Vuelve a la mano", bounce: "Se regresa" },
  ],
  fire: ["Un fuego que quema lo que cae en él", { none: "Ninguno", middle: "En el centro" }],
  throwsPerTurn: ["Tiros por turno"],
  carry: ["Las cautivas se llevan", { home: "De vuelta a casa", onward: "Hasta el otro extremo" }],
  ending: [
    "Un lado pierde cuando",
    { eaten: "Le comen todas las fichas", caught: "Le capturan todas las fichas" },
  ],
  ownPile: ["Caer en una pila propia", { block: "No se permite", join: "Une las dos" }],
  freed: ["Las fichas rescatadas", { ride: "Viajan con la pila", stay: "Se quedan en la casilla" }],
  exit: ["Para salir del camino", { any: "Cualquier tiro que alcance", exact: "El tiro exacto" }],
  first: ["Quién empieza", { 0: "Claras", 1: "Oscuras", bulls: "Toros", stones: "Piedras" }],
  stonesToTake: ["Piedras que deben comer los toros"],
};

const badValue: ErrorWords["bad-value"] = ({ option, minimum, maximum }) =>
  `«${options[option]?.[0] ?? option}» no admite ese valor.` +
  (minimum === null ? "" : ` Admite números del ${minimum} al ${maximum}.`) +
  ({ fire: " Deben ser distintos.", cornWeights: " Su suma no puede pasar de 65 536." }[option] ??
    "");

export const spanish: Words = {
  language: "es",
  other: { language: "en", name: "English" },
  games: { puluc: "Puluc", "bouge-shodra": "Bouge Shodra" },
  sides,
  options,
  events: {
    thrown: (it) => `un tiro de ${it.throw}`,
    entered: (it) => `entra una ficha en la ${it.destination}`,
    moved: (it) =>
      `de la ${it.origin} ${it.destination === null ? "sale del camino" : `a la ${it.destination}`}`,
    caught: (it) => some(it.count, "ficha", "capturada"),
    eaten: (it) => some(it.count, "cautiva", "comida"),
    freed: (it) => some(it.count, "ficha", "liberada"),
    burnt: (it) => some(it.count, "ficha", "quemada"),
    passed: () => "sin jugada",
    placed: (it) => `una piedra en ${it.destination}`,
    stepped: (it) => `de ${it.origin} a ${it.destination}`,
    hopped: (it) => `de ${it.origin} a ${it.destination}, comiendo la piedra de ${it.over}`,
  },
  errors: {
    "own-pile": (it) => `Ya tienes una ficha en la casilla ${it.space}.`,
    "no-pile": (it) => `No tienes ninguna pila en la casilla ${it.space}.`,
    "empty-hand": () => "No te quedan fichas en la mano.",
    "one-pile-only": () => "Solo puedes tener una pila en el camino.",
    "inexact-exit": (it) => `Esa pila solo sale del camino con un ${it.needed}.`,
    "throw-of-zero": () => "Un tiro de 0 no mueve nada.",
    occupied: (it) => `El punto ${it.point} está ocupado.`,
    "unknown-action": () => "Esa pieza no puede ir ahí.",
    "bad-value": badValue,
    "wrong-type": badValue,
    "unknown-option": (it) => `No hay ninguna regla llamada «${it.option}».`,
    "bad-argument": () => "Esta página solo juega Puluc de dos lados y Bouge Shodra.",
    io: () => "No se pudo cargar una parte de la página. Revisa la conexión.",
  },
  otherError: "Eso no se puede hacer.",
  badLink: (why) => `No se usaron las reglas del enlace. ${why}`,

  page: {
    newGame: "Juego nuevo",
    undo: "Deshacer",
    hints: "Pistas",
    howToPlay: "Cómo jugar",
    story: "La partida hasta ahora",
    download: "Descargar la partida",
    share: "Copiar un enlace a estas reglas",
    pace: "Ritmo",
    ownRules: "Sus propias reglas",
    familyIsRight: "Si una familia juega de otra manera, la familia tiene la razón.",
    cancel: "Cancelar",
    start: "Empezar",
    keys: "Con teclado: Tab y las flechas recorren el tablero y las jugadas, y Enter juega. U deshace y H muestra las pistas. Las teclas del 0 al 4 dan las caras negras del maíz de verdad.",
    whose: "De quiénes son estos juegos",
    whosePuluc:
      "Familias mayas q'eqchi' y mopán de Guatemala y Belice juegan Puluc, que también se llama bul o bool-ik. Verbeeck describe un juego tranquilo y amistoso, que es parte de la vigilia del maíz. Esta página solo conoce sus jugadas, y nada de esa ocasión ni de lo que significa para quienes juegan.",
    whoseRules:
      "Estas reglas las anotaron personas de fuera, y sus relatos no coinciden. Si una familia juega de otra manera, la familia tiene la razón, y puede poner sus propias reglas en un juego nuevo.",
    whoseShodra:
      "Bouge Shodra, el «ajedrez del toro», es un juego del pueblo tuvano, del que se dice que lo recibió de los mongoles.",
    collins:
      "T. J. Collins anotó estas palabras en q'eqchi', que Culin publicó en 1907. La ortografía es suya, y hoy el q'eqchi' se escribe de otra manera.",
    unchecked: "Ningún hablante nativo ha revisado el español de esta página.",
  },
  glossary: {
    corn: "los granos que se tiran",
    black: "la cara con mancha negra",
    blank: "la cara lisa",
    space: "la casilla entre dos granos",
    caught: "«atrapé»",
    eaten: "«es comido»",
    freed: "«viven otra vez»",
  },
  teaching: {
    puluc: [
      "Se tiran cuatro granos de maíz. Con cada tiro, pon en el camino una ficha de tu mano, o mueve una de tus pilas esas casillas, hacia donde apunta su flecha.",
      "Cae sobre una pila del otro lado para capturarla. Si sacas tus cautivas del camino, te las comes. Pero pueden capturar tu pila en el trayecto, y así rescatan a las cautivas.",
      "Gana el lado al que le quedan fichas para jugar. Toca una pila o tu mano, o una de las jugadas que hay debajo del maíz.",
    ],
    "bouge-shodra": [
      "Dos toros juegan contra 24 piedras. Un toro avanza por una línea al punto siguiente, o salta sobre una piedra y se la come.",
      "El lado de las piedras coloca una en cada turno. Cuando ya están todas, mueve una por una línea.",
      "Los toros ganan comiendo piedras. Las piedras ganan cuando ningún toro puede moverse, y con honor si los dos quedan en las trampas sombreadas. Toca una pieza, y luego su destino.",
    ],
  },
  theseRules: "Las reglas de esta partida",

  form: {
    game: "Juego",
    computer: "Quiénes juegan",
    against: (side) => `Tú (${side}) y la computadora`,
    together: "Dos personas, en esta pantalla",
    level: "La computadora",
    levels: { easy: "Fácil", middling: "Media", hard: "Difícil" },
    corn: "Maíz",
    corns: { page: "Lo tira la página", real: "Tiramos maíz de verdad" },
    preset: "Reglas",
    presetOf: (author) => `Como las anotó ${author}`,
    own: "Las nuestras",
    numbers: "Otros números…",
    spaces: "Casillas, como 3, 7",
  },
  paces: { calm: "Tranquilo", quick: "Rápido", instant: "Al instante" },
  copied: "Se copió el enlace.",

  you: "tú",
  computer: "compu",
  inHand: (count) => `${count} en mano`,
  lost: (count) => some(count, "perdida"),
  taken: (count, goal) => `${count} de ${goal} comidas`,
  black: (count) => some(count, "negra"),
  space: (space, pile, hasFire) =>
    `Casilla ${space}${hasFire ? ": fuego" : ""}` +
    (pile
      ? `: ${sides.puluc[pile.side]}, ${some(pile.own, "ficha")}, ${some(pile.captives, "cautiva")}, ${pile.homeward ? "de vuelta" : "de ida"}`
      : ""),
  point: (point, side) => point + (side === null ? "" : [": toro", ": piedra"][side]),

  yourTurn: "Te toca",
  turnOf: (side) => `Juegan: ${side}`,
  computersTurn: "Juega la computadora",
  throwFor: (side) => `Tira el maíz por las ${side}`,
  winner: (side, isHonourable) => `¡${side} ganan${isHonourable ? " con honor" : ""}!`,
  draw: "Empate",
  howManyBlack: "¿Cuántos granos cayeron en negro?",
  chooseMove: "Elige una jugada.",
  chooseWhich: "Dos jugadas llegan ahí. Toca lo que quieres mover.",
  mustPass: "No se puede mover nada.",
  placeStone: "Pon una piedra en un punto libre.",
  choosePiece: "Toca una pieza, y luego su destino.",
  stuck: "Esa pieza no puede moverse.",
  again: "Jugar otra vez",

  enter: "Entrar",
  off: "fuera",
  pass: "Pasar",
  catches: "captura",
  burns: "se quema",
  advised: "aconsejada",
  thinking: "Buscando una pista…",
  searched: (move) => `Una búsqueda aconseja ${move}.`,
  solving: (share) => `Cálculo exacto: ${share} listo.`,
  exact: (hasDraws) =>
    `Probabilidad exacta de ganar, con juego perfecto.${hasDraws ? " Un empate vale la mitad." : ""}`,
  noWorker: "No se pudo hacer la búsqueda. La computadora juega de forma simple, y no hay pistas.",
};
