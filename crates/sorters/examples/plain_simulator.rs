//! What the benchmark holds the checker to: Infeld's policy, played from each start of eight cards.

use cardinal_sorters::{Policy, Sight, Simulator};

fn main() {
    let infeld = Policy::built_in("infeld").expect("it is built in");
    let simulator =
        Simulator { policy: |view| infeld.move_for(view), sight: Sight::Exact, middle: None };
    match simulator.play_all(8) {
        Ok((worst, total)) => println!("{worst} {total}"),
        Err(start) => println!("fails from {start}"),
    }
}
