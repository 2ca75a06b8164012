//! Every kernel that the CPU has plays the same games as the scalar path.

use puluc_core::{Kernel, Puluc, Simulation};

use crate::common::{random_rules, rules};

#[track_caller]
fn assert_kernels_agree(run: Simulation<'_, Puluc>, games: u64) {
    let expected = run.clone().kernel(Kernel::Scalar).run(games).unwrap();
    assert_eq!(expected.games(), games);
    for kernel in Kernel::supported().filter(|&kernel| kernel != Kernel::Scalar) {
        assert_eq!(
            run.clone().kernel(kernel).run(games).unwrap(),
            expected,
            "{kernel:?} on {run:?}"
        );
    }
}

#[test]
fn a_vector_kernel_is_the_default() {
    println!("testing {:?}", Kernel::supported().collect::<Vec<_>>());
    assert_ne!(Kernel::best(), Kernel::Scalar);
    assert!(Kernel::supported().any(|kernel| kernel == Kernel::Portable));
}

#[test]
fn on_the_whole_menu() {
    for (seed, game) in (0..).zip(Puluc::own_rules_menu()) {
        assert_kernels_agree(Simulation::new(&game, seed), 150);
    }
}

#[test]
fn on_random_rules() {
    let small = random_rules(1, 5..=8, 1..=8, 13_107).take(300);
    for (seed, game) in (0..).zip(small.chain(random_rules(2, 5..=32, 1..=15, 13_107).take(300))) {
        assert_kernels_agree(Simulation::new(&game, seed).max_length(600), 150);
    }
}

/// A wrong choice would change the game's length or its counts, so this compares game for game.
#[test]
fn on_single_games() {
    for game in random_rules(3, 5..=32, 1..=7, 13_107).take(40) {
        for index in [0, 1, 1 << 32, u64::MAX] {
            assert_kernels_agree(
                Simulation::new(&game, u64::MAX).first_index(index).max_length(2000),
                1,
            );
        }
    }
}

/// About one draw in ten thousand needs more than its lead, so this has hundreds.
#[test]
fn where_a_draw_is_worked_out_in_full() {
    let game = rules("counters=7 road=14 corn_weights=1000,4001,6007,4003,1009");
    assert_kernels_agree(Simulation::new(&game, 7), 20_000);
}

#[test]
fn at_every_cap_on_length() {
    let endless = rules("scoring=3,3,3,3,3");
    for max_length in (1..=9).chain(118..=130).chain([247, 248, 254, 255, 256, 1023, 1024, 1025]) {
        assert_kernels_agree(Simulation::new(&Puluc::COLLINS, 7).max_length(max_length), 200);
        assert_kernels_agree(Simulation::new(&endless, 7).max_length(max_length), 70);
    }
}

#[test]
fn at_the_extremes() {
    let extremes = [
        "road=5 fire=1,2,3,4,5",
        "road=5 far_end=bounce counters=7 scoring=5,5,4,5,1",
        "road=32 far_end=bounce counters=7 carry=onward",
        "road=5 on_road=one counters=15 ending=caught",
        "corn_weights=65532,1,1,1,1",
        "corn_weights=1,1,1,1,65532",
        "corn_weights=1,1,1,1,1",
    ];
    for game in extremes.map(rules) {
        assert_kernels_agree(Simulation::new(&game, 7).max_length(3000), 300);
    }
}
