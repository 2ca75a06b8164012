//! Simulates where there are no vectors, no threads and no clock. A failure traps.

use puluc_core::{Kernel, Puluc, Simulation};

fn main() {
    assert_eq!(Kernel::best(), Kernel::Scalar);
    let run = Simulation::new(&Puluc::SAPPER, 7).threads(2).kernel(Kernel::Portable);
    assert_eq!(run.path().unwrap(), Kernel::Scalar);
    assert_eq!(run.run(1000).unwrap().wins[0], 483);
}
