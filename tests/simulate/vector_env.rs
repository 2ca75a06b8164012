//! A batch is its matches, stepped together.

use std::ops::ControlFlow;

use puluc_core::{
    Action, AnyGame, Game, Match, Puluc, RunError, Seed, Side, StepArrays, VectorEnv, Watch,
    playout,
};

use crate::common::rules;

fn last_actions<G: Game>(batch: &VectorEnv<G>) -> Vec<Action> {
    batch.states().map(|state| batch.game().legal_actions(state).iter().last().unwrap()).collect()
}

#[test]
fn each_environment_plays_its_own_series_of_matches() {
    for options in [
        "counters=2 fire=5",
        "game=team-puluc preset=ant players=4 counters=1",
        "game=bouge-shodra",
    ] {
        let (game, cap): (AnyGame, _) = (rules(options), 25);
        let width = game.observation_limits().len();
        let mut batch = VectorEnv::new(game, 3, 7, cap, false).unwrap();
        let mut matches = [0, 1, 2].map(|index| Match::new(game, Seed::new(7, index)));
        let mut restarts = 0;
        for _ in 0..200 {
            let actions = last_actions(&batch);
            let step = batch.step(&actions).unwrap();
            for (env, playing) in matches.iter_mut().enumerate() {
                let actor = game.phase(playing.state()).side().unwrap();
                playing.play(actions[env]).unwrap();
                let outcome = game.phase(playing.state()).outcome();
                let is_cut = outcome.is_none() && playing.played() == cap as usize;
                assert_eq!(
                    (step.terminated[env], step.truncated[env]),
                    (outcome.is_some(), is_cut)
                );
                let reward =
                    outcome.map_or(0.0, |outcome| 2.0 * outcome.score(Side::Zero) as f32 - 1.0);
                assert_eq!(step.rewards[env], [reward, -reward]);
                if outcome.is_some() || is_cut {
                    assert_eq!(
                        step.final_observation[env * width..][..width],
                        game.observation(playing.state(), actor)
                    );
                    *playing = Match::new(
                        game,
                        Seed::new(7, playing.record().seed().unwrap().index + (1 << 32)),
                    );
                    restarts += 1;
                }
                let side = game.phase(playing.state()).side().unwrap();
                let mask = &step.mask[env * game.num_actions()..][..game.num_actions()];
                let legal = game.legal_actions(playing.state());
                assert!(
                    (0..).zip(mask).all(|(action, &cell)| cell == i8::from(legal.contains(action)))
                );
                assert_eq!(
                    step.observation[env * width..][..width],
                    game.observation(playing.state(), side)
                );
            }
        }
        assert!(restarts >= 24);
    }
}

#[test]
fn an_illegal_action_refuses_the_whole_step() {
    let mut batch = VectorEnv::new(Puluc::SAPPER, 3, 7, 100, false).unwrap();
    let untouched = batch.clone().step(&[0, 0, 0]).unwrap();
    assert!(
        batch
            .step(&[0, 0, 4])
            .unwrap_err()
            .to_string()
            .starts_with("environment 2: you have no pile")
    );
    assert!(batch.step(&[0, 0]).is_err());
    assert_eq!(batch.step(&[0, 0, 0]).unwrap(), untouched);
}

#[test]
fn a_game_with_no_real_choice_takes_one_step_when_forced_actions_are_skipped() {
    let mut batch = VectorEnv::new(Puluc::COLLINS, 5, 7, 100_000, true).unwrap();
    assert_eq!(batch.step(&last_actions(&batch)).unwrap().terminated, [true; 5]);
}

#[test]
fn a_stored_batch_goes_on_with_the_same_corn() {
    let mut batch = VectorEnv::new(Puluc::SAPPER, 4, 7, 30, true).unwrap();
    for _ in 0..50 {
        let mut stored: VectorEnv<Puluc> =
            serde_json::from_str(&serde_json::to_string(&batch).unwrap()).unwrap();
        let actions = last_actions(&batch);
        assert_eq!(stored.step(&actions).unwrap(), batch.step(&actions).unwrap());
    }
}

#[test]
fn a_stored_batch_keeps_its_starts() {
    let game = Puluc::SAPPER;
    let starts: Vec<_> = playout(&game, 1, 0).unwrap().states().skip(10).take(3).collect();
    let mut batch = VectorEnv::builder(game, 5).starts(&starts).build(7).unwrap();
    let json = serde_json::to_value(&batch).unwrap();
    let mut stored: VectorEnv<Puluc> = serde_json::from_value(json).unwrap();
    assert_eq!(stored.reset_with_seed(8), batch.reset_with_seed(8));
    let states = batch.to_states().unwrap();
    assert_eq!((states[1], states[4]), (starts[1], starts[1]));
}

#[test]
fn a_batch_is_stored_in_binary_formats_with_or_without_starts() {
    let game = Puluc::SAPPER;
    let starts = [game.after(&game.initial_state(), 3).unwrap()];
    for settings in [VectorEnv::builder(game, 3), VectorEnv::builder(game, 3).starts(&starts)] {
        let mut batch = settings.build(7).unwrap();
        let copies: [VectorEnv<Puluc>; 2] = [
            postcard::from_bytes(&postcard::to_allocvec(&batch).unwrap()).unwrap(),
            bincode::deserialize(&bincode::serialize(&batch).unwrap()).unwrap(),
        ];
        let expected = [batch.step(&[0; 3]).unwrap(), batch.reset()];
        for mut copy in copies {
            assert_eq!([copy.step(&[0; 3]).unwrap(), copy.reset()], expected);
        }
    }
}

#[test]
fn a_call_that_is_stopped_or_given_the_wrong_arrays_changes_nothing() {
    let game: Puluc = rules("counters=1 road=10 scoring=2,2,2,2,2");
    let mut batch = VectorEnv::new(game, 100, 7, 100, true).unwrap();
    let (mut out, actions) = (batch.reset(), last_actions(&batch));
    let mut twin = batch.clone();
    let stop: Option<Watch<'_>> = Some(&|_| ControlFlow::Break(()));
    for result in [
        batch.step_into(&actions, out.arrays(), stop),
        batch.reset_into(None, out.arrays(), stop),
        batch.reset_into(Some(8), out.arrays(), stop),
    ] {
        assert!(matches!(result, Err(RunError::Interrupted)));
    }
    let unfit = batch.step_into(&actions, StepArrays::default(), None);
    assert!(matches!(unfit, Err(RunError::Invalid(_))));
    batch.step_into(&actions, out.arrays(), None).unwrap();
    assert_eq!(out, twin.step(&actions).unwrap());
    assert!(batch.seeds().eq(twin.seeds()));
}
