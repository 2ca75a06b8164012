import { Game, init, simulate, solve } from "puluc";

self.onmessage = async ({ data }) => {
  await init();
  const game = Game.from(data.rules);
  const { wins } = simulate(game, { games: 1000, seed: 7 });
  self.postMessage({ wins, value: solve(game).value(game.parse(data.state)) });
};
